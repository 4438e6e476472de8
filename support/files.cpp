#include "support/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include "support/error.h"

namespace jopt {

std::string readFile(const std::filesystem::path& path) {
  std::error_code ignored;
  if (is_directory(path, ignored)) throw BadInput(fmt::format("{}: is a folder, not a file", path.string()));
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

void writeFileAtomically(const std::filesystem::path& path, std::string_view content) {
  std::error_code error;
  if (path.has_parent_path()) create_directories(path.parent_path(), error);
  const std::filesystem::path draft = fmt::format("{}.{}.tmp", path.string(), gettid());
  std::ofstream file(draft, std::ios::binary);
  file << content;
  file.close();
  if (file) {
    rename(draft, path, error);
  } else {
    error.assign(errno, std::generic_category());
  }
  if (!error) return;
  const std::string cause = error.message();
  remove(draft, error);
  throw BadInput(fmt::format("{}: cannot write: {}", path.string(), cause));
}

}  // namespace jopt
