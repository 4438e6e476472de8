#pragma once

#include <string>

#include "report/findings.h"

namespace jopt {

/// The JSON report, as docs/file-formats.md describes it.
std::string documentOf(const Setting& setting, const Findings& findings);

}  // namespace jopt
