#pragma once

#include "analysis/calls/call_graph.h"
#include "support/diagnostics.h"
#include "targets/linker/image.h"
#include "targets/target.h"

namespace jopt {

/// Lays out a program that has been prepared for the target. Throws BadInput with a list of all reachable
/// code that the hardware would fail on, or with what is missing of JOP's runtime.
Image link(const Program& program, const Target& target, const Usage& usage, Diagnostics& diagnostics);

/// Likewise, but it needs neither the runtime nor a main class. A call of a method without code stops the
/// run.
Image linkForSimulator(const Program& program, const Target& target, const Usage& usage,
                       Diagnostics& diagnostics);

/// Whether the inputs and libraries have what an image needs.
bool hasRuntime(const Program& program, const Target& target);

/// The length of the image that `link` gives, without building it. Throws BadInput without the runtime.
std::uint64_t imageWords(const Program& program, const Target& target, const Usage& usage);

}  // namespace jopt
