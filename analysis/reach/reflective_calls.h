#pragma once

#include <cstdint>

#include "classfile/model/program.h"

namespace jopt {

/// What a method of the JDK does beyond what its arguments show.
enum class Reflective : std::uint8_t {
  No,
  FindsClass,    ///< By its name.
  FindsMember,   ///< By its name.
  ListsMembers,  ///< All those of a class.
  Constructs,
  DefinesClass,
  MakesProxy,
  LoadsBundle,
  Deserializes,
  WalksStack,    ///< It looks at the methods that led to the call.
  ChecksCaller,  ///< It only depends on the class that calls it.
};

Reflective reflectiveKindOf(const Program& program, const MemberRef& method);

}  // namespace jopt
