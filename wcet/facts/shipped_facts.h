#pragma once

#include "targets/target.h"
#include "wcet/facts/fact_file.h"

namespace jopt {

/// Attaches each fact of the target's description whose method is there, with the code that the fact
/// describes. Throws BadInput.
void attachShippedFacts(const Target& target, const Program& program, FactFileReader& reader,
                        Diagnostics& diagnostics);

}  // namespace jopt
