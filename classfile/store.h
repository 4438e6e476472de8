#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "classfile/model/program.h"
#include "support/diagnostics.h"
#include "support/file_changes.h"

namespace jopt {

// What writes the classes and resources, with bytes that depend on the arguments alone.

/// The `launcher` goes before the archive.
FileChange programAsJar(const Program& program, const std::filesystem::path& jar, const std::string& launcher,
                        Diagnostics& diagnostics);
FileChanges programAsFolder(const Program& program, const std::filesystem::path& folder,
                            Diagnostics& diagnostics);

/// The summed `code_length` that these would write. Unlike codeLength, it counts ldc_w and far jumps.
std::uint64_t writtenCodeSize(const Program& program);
std::uint64_t writtenCodeSize(const Program& program, const Class& type);

}  // namespace jopt
