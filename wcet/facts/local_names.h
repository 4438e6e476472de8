#pragma once

#include <string_view>

namespace jopt {

/// Whether `name` is that of a local variable or a parameter anywhere from `begin` up to `end` of a source,
/// from which comments and the contents of literals must be gone. Class files cannot tell: they name locals
/// only with -g, and even then no constant, and no local of an enclosing method. In doubt the answer is yes.
bool namesLocal(std::string_view code, std::string_view name, std::size_t begin, std::size_t end);

}  // namespace jopt
