#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>

#include "classfile/model/class.h"

namespace jopt {

/// The line numbers that a class file gives its instructions, and so a JVM's stack traces. A method's own
/// code keeps its lines. Each origin of inlined code gets a number of its own from 60001 on, so that a trace
/// can be mapped back exactly.
class LineTable {
 public:
  explicit LineTable(const Class& type);

  /// 0 if the origin has no line.
  std::uint16_t lineOf(const Method& method, Origin origin) const;

 private:
  struct HashOfOrigin {
    std::size_t operator()(Origin origin) const { return origin.hash(); }
  };

  /// By the method's name, since a trace does not tell overloads apart.
  std::map<Symbol, std::unordered_map<Origin, std::uint16_t, HashOfOrigin>> inlined_;
};

}  // namespace jopt
