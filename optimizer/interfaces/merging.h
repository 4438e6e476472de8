#pragma once

#include "optimizer/context/context.h"
#include "optimizer/queue/options.h"
#include "optimizer/queue/result.h"

namespace jopt {

constexpr std::string_view mergingKind = "merge-interface";

/// A quick test, before the analyses are made. It changes descriptors, so the program must be closed.
bool mayMergeInterfaces(const Program& program, const Target& target, const Usage& usage);

/// Names a class in the place of each interface that only it implements. A callee that needs its own class
/// can then be inlined without a cast, which on JOP costs more than the call:
///
///     Sensor sensor; ... sensor.value()    becomes    Gyro sensor; ... sensor.value()
///
/// Returns whether there was one; the analyses are then stale.
bool mergeSoleImplementations(Program& program, const Context& context, const OptimizerOptions& options,
                              std::vector<Decision>& decisions);

}  // namespace jopt
