#pragma once

#include <string>
#include <vector>

#include "classfile/model/program.h"

// JCopter and WCA do not say whether a name in a list is a package, a class or a method, so the program
// decides. Both functions give jopt's patterns. A name that fits nothing stays as it is, and so draws a
// warning later.
namespace jopt {

/// Each name is a package with its subpackages, a class, a method of a class, or a method of any class.
std::vector<std::string> patternsOfLegacyNames(const Program& program, const std::vector<std::string>& names);

/// Each name is a package with its subpackages, or a class or interface with all its subtypes.
std::vector<std::string> patternsOfHardwareClasses(const Program& program,
                                                   const std::vector<std::string>& names);

}  // namespace jopt
