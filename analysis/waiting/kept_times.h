#pragma once

#include <string>
#include <unordered_map>

#include "analysis/values/program/program_values.h"

namespace jopt {

/// The methods that must not get faster, with the reason for each. They are those with a delay or with a
/// time-out that counts rounds, those with a waiting loop whose rounds a flow fact counts, and all that these
/// loops run. Empty where time cannot be observed.
std::unordered_map<const Method*, std::string> methodsThatKeepTheirTime(const CallGraph& calls,
                                                                        const Effects& effects,
                                                                        const ProgramValues& values);

}  // namespace jopt
