#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "classfile/model/program.h"

namespace jopt {

/// The words of a resource that may be names of classes for someone to load, in UTF-8. Service files,
/// manifests, module descriptors and settings have such words, and each is read by the rules of its format.
std::vector<std::string> possibleClassNamesIn(const Resource& resource);

/// The classes whose files `path` may name as a resource: from the root, or from some package, as `B.class`
/// does for `a/B`.
std::vector<const Class*> classesWithFileAt(const Program& program, std::string_view path);

/// The packages that the program's module descriptors name, and that must therefore hold a class.
std::vector<Symbol> packagesOfModules(const Program& program);

}  // namespace jopt
