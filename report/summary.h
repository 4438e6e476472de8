#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/findings.h"
#include "report/setting.h"

// What the commands print for a terminal.
namespace jopt {

std::string summaryOf(const Setting& setting, const Findings& findings);

/// The decisions about the code of one method, wherever that code now is, and about the calls of it.
std::string explanation(const Setting& setting, const OptimizerResult& result, const MemberRef& method);

/// A sentence for each entry whose bound is above its deadline.
std::vector<std::string> missedDeadlines(const Setting& setting, std::span<const EntryBound> bounds);

}  // namespace jopt
