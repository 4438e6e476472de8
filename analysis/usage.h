#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classfile/model/constant.h"

namespace jopt {

/// How the world outside uses the program.
struct Usage {
  Symbol mainClass;                ///< Empty for a library, whose public and protected members stay usable.
  std::vector<MemberRef> entries;  ///< Each names the class that declares it.
  std::vector<std::string> keepPatterns;      ///< Classes and members that are used from outside.
  std::vector<std::string> volatilePatterns;  ///< Fields that are read or written from outside.
  bool isSingleThreaded = false;  ///< Code that cannot be seen never runs while the program's code does.
  bool enablesAssertions = false;
  /// Whether each address that the application computes and stores to is a device's. Analyses finds that out.
  std::optional<bool> addressesOnlyDevices;

  bool isClosed() const { return !mainClass.empty(); }
};

}  // namespace jopt
