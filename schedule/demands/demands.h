#pragma once

#include <span>

#include "analysis/cache/analyses.h"
#include "schedule/demands/demand.h"
#include "schedule/tasks/task.h"
#include "targets/target.h"

namespace jopt {

struct Demands {
  std::vector<Demand> byTask;
  SwitchCosts switches;
  std::uint64_t collection = 0;  ///< The pause of a garbage collection, if any task can start one.
};

/// Bounds the jobs, the stretches with interrupts off and the stack of each task. Throws NoBound.
Demands boundDemands(const Target& target, const Analyses& analyses, std::span<const Task> tasks,
                     bool canCollect);

}  // namespace jopt
