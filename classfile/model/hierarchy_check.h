#pragma once

#include <string_view>
#include <vector>

#include "classfile/model/program.h"

namespace jopt {

constexpr std::size_t maxHierarchyDepth = 1000;

/// Throws BadInput unless the supertypes of the input classes are acyclic and of the right kinds.
void checkHierarchy(const Program& program);

/// Adds `name` to a chain of classes, each a supertype of the one before. Throws BadInput, naming `place`, if
/// that closes a cycle or makes the chain too long.
void descendTo(Symbol name, std::vector<Symbol>& chain, std::string_view place);

}  // namespace jopt
