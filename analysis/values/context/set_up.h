#pragma once

#include "analysis/values/context/activations.h"

namespace jopt {

using EntryStates = std::unordered_map<const Method*, CallState>;

/// What the set-up of a closed program has done by the time that it calls each entry: which fields no longer
/// have their first values, and what the receiver is. A field may still hold anything that later code stores,
/// and the other arguments anything at all. An entry is left out if something else may call it, or if nothing
/// was learnt.
EntryStates statesAfterSetUp(const ProgramSummary& summary);

}  // namespace jopt
