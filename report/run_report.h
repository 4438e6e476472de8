#pragma once

#include <string>

#include "report/setting.h"
#include "schedule/observed/job_tracker.h"
#include "targets/simulator/simulator.h"

namespace jopt {

/// What `jopt run` found.
struct RunReport {
  RunResult run;
  const Method* called = nullptr;  ///< The method that the result is of, if the simulator called one.
  std::vector<ObservedTask> tasks;
};

/// The result, and a table of the measurements.
std::string runSummary(const RunReport& report, const Setting& setting);
/// Why the run ended early, with its trace.
std::string runProblem(const RunResult& run);
std::string runJson(const RunReport& report, const Setting& setting);

}  // namespace jopt
