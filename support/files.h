#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace jopt {

/// Throws BadInput, naming the file and the cause.
std::string readFile(const std::filesystem::path& path);

/// The file's text without a byte-order mark and with each line ending in '\n'. Other bytes stay as they are.
std::string readTextFile(const std::filesystem::path& path);

/// Writes beside `path` and renames, so that a failure leaves an existing file as it was. Creates the folder.
void writeFileAtomically(const std::filesystem::path& path, std::string_view content);

}  // namespace jopt
