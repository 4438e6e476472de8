#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// The one way in: what is read here is noted in the current FileLedger. Failures are BadInput, and name the
// file and the cause.
namespace jopt {

std::string readFile(const std::filesystem::path& path);

/// The file's text without a byte-order mark and with each line ending in '\n'. Other bytes stay as they are.
std::string readTextFile(const std::filesystem::path& path);

/// For a folder that is listed, and for a file that a library opens by its name.
void noteRead(const std::filesystem::path& path);

/// Whether there is a file, for a search along a path. The result depends on a miss too.
bool probeFile(const std::filesystem::path& path);

/// Absolute, and with all links followed, even to what does not exist. It stops at an open descriptor.
std::filesystem::path realPathOf(const std::filesystem::path& path);

/// The path itself, or else the nearest folder above it that exists.
std::filesystem::path nearestExisting(std::filesystem::path path);

/// The descriptor of this process that a path such as `/dev/stdout` or `/dev/fd/4` names.
std::optional<int> descriptorNamedBy(const std::filesystem::path& path);

/// Whether it is a pipe, a device or an open descriptor: bytes pass through it, and nothing may replace it.
bool isStream(const std::filesystem::path& path);

/// `extension` has its dot and is in lower case. That of the path may be in any case.
bool hasExtension(const std::filesystem::path& path, std::string_view extension);

/// One file by itself; see applyChanges.
void writeFileAtomically(const std::filesystem::path& path, std::string_view content);

}  // namespace jopt
