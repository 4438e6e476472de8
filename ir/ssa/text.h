#pragma once

#include <array>
#include <string>
#include <string_view>

#include "ir/ssa/function.h"

namespace jopt::ssa {

/// In the order of Type.
inline constexpr std::array<std::string_view, 6> typeNames{"int", "long", "float", "double", "ref", "void"};

/// The reachable blocks, with blocks and values numbered in the order that they appear:
///
///     b0(v0:ref, v1:int):
///       goto b1(0)
///     b1(v2:int): bound 10 per b1, expect 4
///       if_icmplt v2, v1 -> b2 @0.8, b4 @0.2
///     b2:
///       count 3 per call
///       v3:int = invokevirtual {a/B.next:(IJ)I} v0, v2, 7L
///       goto b1(v3), catch {a/Fault} b3
///     b3:
///       v4:ref = caught
///       athrow v4
///     b4:
///       lookupswitch v2 -> b5, case 3 b5
///     b5:
///       return
///
/// Marks whose counts add up end in the same `#7`. Probabilities are left out where they are even. Origins
/// and stated ranges and receivers are always left out.
std::string toText(const Function& function);

/// Reads what toText writes, if its limits are numbers. Throws BadInput.
Function parseText(const Method& method, std::string_view text);

}  // namespace jopt::ssa
