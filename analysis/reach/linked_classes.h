#pragma once

#include <functional>
#include <vector>

#include "analysis/semantics.h"
#include "analysis/usage.h"

namespace jopt {

/// Visits the supertypes, and what the code names: classes, owners of members, and the classes in their
/// descriptors. A name may come twice, be empty, or be that of an array.
void forEachMention(const Class& type, const std::function<void(Symbol)>& visit);

/// The classes that a linker of whole classes takes, by name: those of main and of the runtime's roots and
/// all that they mention, in dead code too. Of a library it takes every input class.
std::vector<const Class*> linkedClasses(const Program& program, const Semantics& semantics,
                                        const Usage& usage);

}  // namespace jopt
