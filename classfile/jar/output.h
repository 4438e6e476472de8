#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "classfile/model/program.h"
#include "support/file_changes.h"

namespace jopt {

// Both throw BadInput for a name that the output cannot hold.

/// The files keep their order, and all get the same date.
std::string jarOf(const std::vector<Resource>& files);

/// Other files in an existing folder stay, except for the `obsolete` ones.
FileChanges changesToFolder(const std::filesystem::path& folder, std::vector<Resource> files,
                            const std::vector<std::string>& obsolete);

}  // namespace jopt
