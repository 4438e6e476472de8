#include "tests/support/paths.h"

#include <cstdlib>

#include "support/error.h"
#include "support/files.h"

namespace jopt::test {

std::filesystem::path sourceFolder() {
  return JOPT_SOURCE_DIR;
}

std::filesystem::path buildFolder() {
  return JOPT_BINARY_DIR;
}

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "jopt-test-XXXXXX";
  ensure(mkdtemp(pattern.data()) != nullptr, "a scratch folder can be made");
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view content) const {
  writeFileAtomically(path_ / name, content);
  return path_ / name;
}

}  // namespace jopt::test
