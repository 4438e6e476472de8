#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace jopt {

/// What stands in a file before its zip archive, such as a script that starts `java -jar` on the file.
struct Launcher {
  std::string bytes;
  /// Where the archive's offsets count from: the end of the launcher if the two were just joined, and else 0.
  std::uint64_t archiveStart = 0;
};

/// Empty for an ordinary jar, and for a file that is no jar.
Launcher launcherOf(const std::filesystem::path& jar);

/// The two joined, with the archive's offsets counting from the start of the file, as `zip -A` leaves them.
/// The archive has no comment, and is smaller than 4 GiB.
std::string withLauncher(const std::string& launcher, std::string archive);

}  // namespace jopt
