#pragma once

#include "targets/description/description.h"

namespace jopt {

/// Reads a shipped description or a file, and applies the `KEY=VALUE` settings. Throws BadInput.
Description readDescription(const std::string& nameOrFile, const std::vector<std::string>& settings);

}  // namespace jopt
