#include "classfile/jar/launcher.h"

#include <algorithm>
#include <fstream>
#include <string_view>
#include <vector>

#include "support/files.h"

namespace jopt {
namespace {

// The signatures of a zip archive's records.
constexpr std::string_view zipEntry = "PK\3\4";
constexpr std::string_view zipListedEntry = "PK\1\2";
constexpr std::string_view zipEnd = "PK\5\6";
constexpr std::string_view zip64End = "PK\6\6";

/// Little-endian. What lies beyond the end counts as zero.
std::uint64_t zipNumberAt(std::string_view bytes, std::size_t offset, std::size_t width) {
  const std::string_view digits = bytes.substr(std::min(offset, bytes.size()), width);
  std::uint64_t number = 0;
  for (std::size_t i = digits.size(); i-- > 0;) number = number << 8 | static_cast<std::uint8_t>(digits[i]);
  return number;
}

struct ZipDirectory {
  std::size_t end;
  std::uint64_t size;
  std::uint64_t statedOffset;
};

/// The directory ends where the records that describe it begin.
ZipDirectory zipDirectoryBefore(std::string_view bytes, std::size_t end) {
  constexpr std::size_t zip64RecordsSize = 56 + 20;
  if (end >= zip64RecordsSize && bytes.substr(end - zip64RecordsSize).starts_with(zip64End)) {
    end -= zip64RecordsSize;
    return {end, zipNumberAt(bytes, end + 40, 8), zipNumberAt(bytes, end + 48, 8)};
  }
  return {end, zipNumberAt(bytes, end + 12, 4), zipNumberAt(bytes, end + 16, 4)};
}

/// Where the directory states the offset of each entry.
std::vector<std::size_t> zipEntryOffsetFields(std::string_view bytes, const ZipDirectory& directory) {
  std::vector<std::size_t> fields;
  for (std::size_t at = directory.end - directory.size;
       at < directory.end && bytes.substr(at).starts_with(zipListedEntry);) {
    fields.push_back(at + 42);
    // The record is followed by a name, further fields and a comment.
    at +=
        46 + zipNumberAt(bytes, at + 28, 2) + zipNumberAt(bytes, at + 30, 2) + zipNumberAt(bytes, at + 32, 2);
  }
  return fields;
}

}  // namespace

Launcher launcherOf(const std::filesystem::path& jar) {
  std::string start(zipEntry.size(), '\0');
  if (!std::ifstream(jar, std::ios::binary).read(start.data(), std::ssize(start)) || start == zipEntry)
    return {};
  const std::string bytes = readFile(jar);
  const std::size_t end = bytes.rfind(zipEnd);
  if (end == std::string::npos) return {};
  const ZipDirectory directory = zipDirectoryBefore(bytes, end);
  if (directory.size > directory.end || directory.statedOffset > directory.end - directory.size) return {};
  const std::uint64_t archiveStart = directory.end - directory.size - directory.statedOffset;
  std::uint64_t firstEntry = directory.statedOffset;
  for (const std::size_t field : zipEntryOffsetFields(bytes, directory))
    firstEntry = std::min(firstEntry, zipNumberAt(bytes, field, 4));
  return {bytes.substr(0, archiveStart + firstEntry), archiveStart};
}

std::string withLauncher(const std::string& launcher, std::string archive) {
  if (launcher.empty()) return archive;
  const std::size_t end = archive.rfind(zipEnd);
  const ZipDirectory directory = zipDirectoryBefore(archive, end);
  std::vector<std::size_t> fields = zipEntryOffsetFields(archive, directory);
  fields.push_back(end + 16);
  // The zip64 records state the offset of the directory, and their own.
  if (directory.end != end) fields.insert(fields.end(), {directory.end + 48, directory.end + 64});
  for (const std::size_t field : fields) {
    const std::uint64_t offset = zipNumberAt(archive, field, 4) + launcher.size();
    for (std::size_t i = 0; i < 4; ++i) archive[field + i] = static_cast<char>(offset >> (8 * i));
  }
  return launcher + archive;
}

}  // namespace jopt
