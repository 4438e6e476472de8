#pragma once

#include <span>
#include <string>

#include "support/error.h"

namespace jopt {

struct JobOutcome {
  std::string name;
  std::string command;
  ExitStatus status = ExitStatus::Done;
  std::string report;    ///< Its JSON, or empty.
  std::string output;    ///< What it wrote to standard output.
  std::string messages;  ///< What it wrote to standard error.
  double seconds = 0;
};

/// `done`, `bad input` and so on.
std::string_view verdictOf(ExitStatus status);

std::string batchTable(std::span<const JobOutcome> jobs);
std::string batchDocument(std::span<const JobOutcome> jobs);
/// A row for each entry and task of each job.
std::string batchCsv(std::span<const JobOutcome> jobs);
std::string batchJunit(std::span<const JobOutcome> jobs);

}  // namespace jopt
