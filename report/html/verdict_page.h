#pragma once

#include "report/verdict_report.h"

namespace jopt {

/// The page of `jopt compare`.
std::string verdictPage(const Setting& setting, std::span<const MethodVerdict> verdicts);

}  // namespace jopt
