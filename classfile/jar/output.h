#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "classfile/program.h"

namespace jopt {

// Both throw BadInput, and then leave what was at `path` as it was.

/// The files keep their order, and all get the same date.
void writeJar(const std::filesystem::path& path, const std::vector<Resource>& files);

/// Other files in an existing folder stay, except for the `obsolete` ones.
void writeFolder(const std::filesystem::path& path, const std::vector<Resource>& files,
                 const std::vector<std::string>& obsolete);

}  // namespace jopt
