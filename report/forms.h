#pragma once

#include <string>

#include "analysis/calls/call_graph.h"
#include "targets/link_model.h"

// A method with code, as text in each of the forms that it passes through.
namespace jopt {

/// Basic blocks with their edges, dominators, post-dominators and loops.
std::string cfgForm(const Method& method);
/// With the estimated probabilities.
std::string ssaForm(const Method& method);
/// The processor's opcodes with their offsets and cycles.
std::string linkedForm(const Method& method, const LinkModel& model, const Target& target);
/// What each call and software bytecode can run.
std::string callsForm(const Method& method, const CallGraph& calls);

}  // namespace jopt
