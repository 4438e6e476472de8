#pragma once

#include <span>

#include "tests/support/generator/generator.h"

namespace jopt::test {

constexpr unsigned methodsInTable = 100;

/// A program around `members`, which define `int m0(int x, int y)` to `m99`. It calls each with 64 pairs of
/// extreme numbers and neighbours of the four landmarks.
GeneratedProgram programOfMethods(std::string package, std::string_view members,
                                  std::span<const int> landmarks);

}  // namespace jopt::test
