#pragma once

#include <vector>

#include "analysis/calls/call_graph.h"
#include "targets/target.h"
#include "wcet/results/entry_bound.h"

namespace jopt {

struct Analyses;

/// Bounds each entry of `usage`, in order, from the bytecode and the flow facts that it carries. Throws
/// NoBound with a list of all the places that have none, BadInput for a defective annotation in code that an
/// entry reaches, and for one that is proved too low.
std::vector<EntryBound> boundEntries(const Program& program, const Target& target, const Usage& usage,
                                     const BoundOptions& options = {});

/// The same, for a caller that has analysed the program as it now stands.
std::vector<EntryBound> boundEntries(const Target& target, const Analyses& analyses,
                                     const BoundOptions& options = {});

/// The deepest chain of calls of a closed program's `main` and of each thread, without interrupts. It needs
/// no bound, and a recursion without one counts once.
std::map<MemberRef, StackChain> deepestChains(const Program& program, const Target& target,
                                              const Usage& usage);

}  // namespace jopt
