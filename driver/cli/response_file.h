#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace jopt {

/// Replaces each `@FILE` by the words in that file. Quotes group words, and a `#` at the start of a word
/// begins a comment. Throws BadInput.
std::vector<std::string> expandResponseFiles(const std::vector<std::string>& words,
                                             const std::filesystem::path& folder);

}  // namespace jopt
