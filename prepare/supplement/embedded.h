#pragma once

#include <span>
#include <string_view>

#include "classfile/model/class.h"

namespace jopt {

struct EmbeddedClass {
  std::string_view folder;  ///< Below `supplement/`.
  std::string_view name;
  std::string_view bytes;
};

/// The build writes this function.
std::span<const EmbeddedClass> embeddedClasses();

/// Parsed once. Null if the folder has no such class.
const Class* embeddedClass(std::string_view folder, Symbol name);

}  // namespace jopt
