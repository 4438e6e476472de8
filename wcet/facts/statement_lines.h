#pragma once

#include <cstdint>
#include <functional>

#include "wcet/facts/java_source.h"

// Which line holds the code that an annotation speaks of. javac leaves some statements without code, and such
// a statement's annotation must not slip to its neighbour.
namespace jopt {

/// Whether the class has an instruction on a line.
using HasCode = std::function<bool(std::uint32_t)>;

/// Whether the line ends where a statement is to follow, as after `{`, `else`, a condition or a label.
bool opensStatement(std::string_view line);

/// The first line with code from `line` on, or 0 if a statement or a block without code ends before it.
std::uint32_t codeFrom(const JavaSource& source, std::uint32_t line, const HasCode& hasCode);

/// The last line with code of the statement that stands on `line`, or 0.
std::uint32_t codeUpTo(const JavaSource& source, std::uint32_t line, const HasCode& hasCode);

/// Whether the last instruction of the line can run more often than its last statement: the step of
/// `for (...) if (c) x();` does.
bool hidesLastStatement(std::string_view line);

}  // namespace jopt
