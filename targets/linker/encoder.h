#pragma once

#include <set>
#include <span>

#include "targets/linker/layout.h"

namespace jopt {

/// Writes a method's code and its exception table from the start of `words`. The instructions in `unlinked`
/// become ones that halt the processor.
void encodeMethod(const ImageLayout& image, const ClassLayout& owner, const MethodLayout& method,
                  const std::set<InstructionIndex>& unlinked, std::span<std::int32_t> words);

/// The one or two words of a number, the high one first. None for other constants.
std::vector<std::int32_t> wordsOfNumber(const Constant& constant);

}  // namespace jopt
