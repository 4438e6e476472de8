#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "classfile/class.h"

namespace jopt {

/// A word's position in main memory.
using Address = std::uint32_t;

/// What JOP's loader puts into memory from address 0, and what is known of where it came from. It points into
/// the program that was linked.
struct Image {
  std::vector<std::int32_t> words;

  /// By the address of each method structure. An inherited method has several.
  std::map<Address, const Method*> methods;
  /// By the address of each class structure.
  std::map<Address, const Class*> classes;
  /// Without JOP's runtime there is no boot code, and only the simulator can run the image.
  bool hasRuntime = true;
};

}  // namespace jopt
