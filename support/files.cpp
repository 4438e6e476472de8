#include "support/files.h"

#include <fmt/core.h>

#include <cerrno>
#include <charconv>
#include <cstring>
#include <fstream>
#include <sstream>

#include "support/error.h"
#include "support/file_changes.h"
#include "support/file_ledger.h"
#include "support/text.h"

namespace jopt {
namespace {

constexpr int mostLinksInPath = 40;

/// The links in that folder look like names of files, and stand for more: an offset, a pipe, a deleted file.
bool isInDescriptorFolder(const std::filesystem::path& real) {
  return real.native().starts_with("/proc/") && real.parent_path().filename() == "fd";
}

std::filesystem::path withLinksFollowed(const std::filesystem::path& path, int& linksLeft) {
  std::filesystem::path real;
  for (const std::filesystem::path& part : path) {
    if (part.empty() || part == ".") continue;
    real = part == ".." ? real.parent_path() : real / part;
    std::error_code isNoLink;
    const std::filesystem::path target = read_symlink(real, isNoLink);
    // Links in a circle stay, and whoever opens them is told.
    if (isNoLink || isInDescriptorFolder(real) || --linksLeft < 0) continue;
    real = withLinksFollowed(real.parent_path() / target, linksLeft);
  }
  return real;
}

}  // namespace

std::string readFile(const std::filesystem::path& path) {
  std::error_code ignored;
  if (is_directory(path, ignored)) throw BadInput(fmt::format("{}: is a folder, not a file", path.string()));
  noteRead(path);
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw BadInput(fmt::format("{}: cannot read: {}", path.string(), std::strerror(errno)));
  std::ostringstream content;
  content << file.rdbuf();
  return std::move(content).str();
}

std::string readTextFile(const std::filesystem::path& path) {
  const std::string content = readFile(path);
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  std::string text;
  text.reserve(content.size());
  for (std::size_t i = content.starts_with(byteOrderMark) ? byteOrderMark.size() : 0; i < content.size();
       ++i) {
    if (content[i] == '\0') {
      throw BadInput(fmt::format("{}: holds a NUL byte; if it is UTF-16, save it as UTF-8", path.string()));
    }
    if (content[i] == '\r' && content[i + 1] == '\n') continue;
    text += content[i] == '\r' ? '\n' : content[i];
  }
  return text;
}

void noteRead(const std::filesystem::path& path) {
  if (FileLedger* const ledger = FileLedger::current()) ledger->noteRead(path);
}

bool probeFile(const std::filesystem::path& path) {
  std::error_code absent;
  if (is_regular_file(path, absent)) return true;
  if (FileLedger* const ledger = FileLedger::current()) ledger->noteAbsent(path);
  return false;
}

std::filesystem::path realPathOf(const std::filesystem::path& path) {
  int linksLeft = mostLinksInPath;
  return withLinksFollowed(path.is_absolute() ? path : std::filesystem::current_path() / path, linksLeft);
}

std::filesystem::path nearestExisting(std::filesystem::path path) {
  for (std::error_code absent; path.has_relative_path() && !exists(path, absent);) path = path.parent_path();
  return path.empty() ? "." : path;
}

std::optional<int> descriptorNamedBy(const std::filesystem::path& path) {
  const std::filesystem::path real = realPathOf(path);
  if (!isInDescriptorFolder(real) || real.parent_path() != realPathOf("/proc/self/fd")) return std::nullopt;
  const std::string name = real.filename();
  int descriptor = -1;
  std::from_chars(name.data(), name.data() + name.size(), descriptor);
  return descriptor;
}

bool isStream(const std::filesystem::path& path) {
  std::error_code absent;
  return is_other(path, absent) || isInDescriptorFolder(realPathOf(path));
}

bool hasExtension(const std::filesystem::path& path, std::string_view extension) {
  return inLowerCase(path.native()).ends_with(extension);
}

void writeFileAtomically(const std::filesystem::path& path, std::string_view content) {
  applyChanges({{path, std::string(content)}});
}

}  // namespace jopt
