#pragma once

#include <cstdint>
#include <functional>

#include "analysis/waiting/loop_values.h"

namespace jopt {

/// How the new value of a variable comes from its old one.
enum class Update : std::uint8_t {
  Other,
  Flip,          ///< A choice of constants, `old ^ 1` or `1 - old`.
  Sum,           ///< `old + x` or `old - x`.
  ConstantStep,  ///< `old + 2`.
  UnitStep,      ///< `old + 1` or `old - 1`.
};

/// `isOld` tells which values are the variable as it was. Conversions are looked through.
Update updateOf(const LoopValues& code, ssa::Value updated, const std::function<bool(ssa::Value)>& isOld);

/// Of a store to a field.
Update updateBy(const LoopValues& code, const ssa::Node& store);

}  // namespace jopt
