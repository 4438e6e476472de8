#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "optimizer/checking/verdicts.h"
#include "report/setting.h"

namespace jopt {

/// Differences come first, and proofs last.
std::vector<const MethodVerdict*> worstFirst(std::span<const MethodVerdict> verdicts);

/// `12 proved, 3 tested, 0 unchecked, 0 differing`.
std::string tallyOf(std::span<const MethodVerdict> verdicts);
nlohmann::ordered_json tallyJson(std::span<const MethodVerdict> verdicts);
nlohmann::ordered_json verdictJson(const Setting& setting, const MethodVerdict& verdict);

// What `jopt compare` has to tell.
std::string verdictSummary(const Setting& setting, std::span<const MethodVerdict> verdicts);
std::string verdictDocument(const Setting& setting, std::span<const MethodVerdict> verdicts);

}  // namespace jopt
