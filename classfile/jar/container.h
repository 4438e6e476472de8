#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/symbol.h"

namespace jopt {

/// Limits on what a jar may unpack to, far above real use.
constexpr std::uint64_t maxUnpackedFileBytes = std::uint64_t{1} << 29;
constexpr std::uint64_t maxUnpackedJarBytes = std::uint64_t{1} << 31;

/// Where a jar or a folder has the class.
std::string fileNameOfClass(Symbol className);

/// Files by relative path: a jar, a folder or a JDK's run-time image. Failures are BadInput. Thread-safe.
class Container {
 public:
  virtual ~Container() = default;

  virtual std::optional<std::string> read(const std::string& name) const = 0;
  /// How messages name a file in here.
  virtual std::string placeOf(const std::string& name) const = 0;
};

class ListableContainer : public Container {
 public:
  /// Sorted, and each once. In a jar, those of folders end in `/`. A folder leaves out the running command's
  /// own outputs.
  virtual std::vector<std::string> names() const = 0;
  /// What stands before the archive in a jar.
  virtual std::string launcher() const { return {}; }
};

std::unique_ptr<ListableContainer> openJarOrFolder(const std::filesystem::path& path);

}  // namespace jopt
