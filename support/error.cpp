#include "support/error.h"

#include <fmt/core.h>

namespace jopt {

void internalFault(std::string_view what, std::source_location where) {
  const std::string_view path = where.file_name();
  throw InternalFault(fmt::format("{} ({}:{})", what, path.substr(path.rfind('/') + 1), where.line()));
}

}  // namespace jopt
