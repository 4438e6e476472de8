#pragma once

#include <filesystem>

namespace jopt {

/// Whether a file with content is at the path, and it lacks the heading that jopt gives each kind of output.
bool isForeignFile(const std::filesystem::path& path);

}  // namespace jopt
