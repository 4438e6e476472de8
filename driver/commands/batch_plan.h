#pragma once

#include <vector>

#include "driver/commands/job_file.h"
#include "support/file_ledger.h"

namespace jopt {

/// Tells the current ledger what the jobs will read and write, before any runs. They run in no fixed order,
/// so it throws BadInput if a job or a summary would write what another job reads or writes.
void planFilesOf(const std::vector<Job>& jobs, const std::vector<FileLedger::Output>& summaries);

}  // namespace jopt
