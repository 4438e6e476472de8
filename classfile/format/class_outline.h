#pragma once

#include <string_view>
#include <vector>

#include "classfile/format/pool_reader.h"
#include "classfile/model/class.h"

namespace jopt {

constexpr std::uint32_t classFileMagic = 0xCAFEBABE;
constexpr unsigned oldestClassVersion = 45;
constexpr unsigned newestClassVersion = 69;

constexpr std::string_view adviceOnJcopterOutput =
    "JCopter's output does not verify, so give the classes from before it, and let `jopt jcopter` optimize "
    "them";

/// A class file cut into its parts, with no attribute decoded. The bytes must outlive it.
struct ClassOutline {
  struct RawMember {
    Member member;
    std::vector<RawAttribute> attributes;
  };

  PoolReader pool;
  Class header;  ///< Version, flags, name and supertypes.
  std::vector<RawMember> fields;
  std::vector<RawMember> methods;
  std::vector<RawAttribute> attributes;
};

/// Throws BadInput.
ClassOutline outlineOf(std::string_view bytes);

}  // namespace jopt
