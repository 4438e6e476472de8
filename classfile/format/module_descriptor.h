#pragma once

#include <string_view>
#include <vector>

#include "support/symbol.h"

namespace jopt {

/// What a `module-info.class` needs of its module.
struct ModuleDescriptor {
  std::vector<Symbol> classes;   ///< Services, their providers and the main class.
  std::vector<Symbol> packages;  ///< The JVM refuses the module if one that it exports or opens is empty.
};

/// Empty if the bytes are no class file, since they then describe no module to a JVM either.
ModuleDescriptor readModuleDescriptor(std::string_view bytes);

}  // namespace jopt
