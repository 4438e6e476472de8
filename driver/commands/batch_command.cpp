#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <sstream>

#include "driver/application/application.h"
#include "driver/commands/batch_plan.h"
#include "driver/commands/commands.h"
#include "driver/commands/job_file.h"
#include "driver/commands/named_files.h"
#include "report/batch_summary.h"
#include "report/numbers.h"
#include "support/parallel.h"

namespace jopt {
namespace {

JobOutcome runJob(const Job& job) {
  std::ostringstream out;
  std::ostringstream err;
  Console console(out, err);
  console.keepReport();
  const auto start = std::chrono::steady_clock::now();
  const ExitStatus status = runCommandLine(job.line, console);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  return {job.name, job.line.words.front(), status, *console.report(), out.str(), err.str(), time.count()};
}

std::vector<JobOutcome> runJobs(const std::vector<Job>& jobs, Console& console) {
  std::vector<JobOutcome> outcomes(jobs.size());
  std::mutex mutex;
  std::size_t finished = 0;
  parallelFor(jobs.size(), [&](std::size_t index) {
    const JobOutcome& outcome = outcomes[index] = runJob(jobs[index]);
    const std::scoped_lock lock(mutex);
    console.printToError(fmt::format("[{}/{}] {}: {}\n{}", ++finished, jobs.size(), outcome.name,
                                     verdictOf(outcome.status), outcome.messages));
  });
  return outcomes;
}

void runBatch(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  if (arguments.operands().size() != 1) throw BadInput("name one file of jobs");
  const std::vector<Job> jobs = readJobFile(arguments.resolve(arguments.operands().front()));
  planFilesOf(jobs, outputsNamedBy(arguments, batchCommand().options));
  const std::vector<JobOutcome> outcomes = runJobs(jobs, invocation.console());

  invocation.print(batchTable(outcomes));
  if (invocation.wantsJson()) invocation.writeJson(batchDocument(outcomes));
  if (arguments.has("csv")) invocation.writeTo("csv", batchCsv(outcomes));
  if (arguments.has("junit")) invocation.writeTo("junit", batchJunit(outcomes));

  const auto failed =
      std::ssize(outcomes) - std::ranges::count(outcomes, ExitStatus::Done, &JobOutcome::status);
  if (failed != 0)
    throw DemandNotMet(fmt::format("{} of {} failed", failed, counted(outcomes.size(), "job")));
}

}  // namespace

Command batchCommand() {
  return {.name = "batch",
          .synopsis = "JOBS.xml [OPTION]...",
          .summary = "Run the jobs of a file in parallel. One that fails stops no other.",
          .example = "jopt batch jobs.xml --junit results.xml",
          .options = {jsonOption,
                      fileOption("csv", Writes::Report, "Write a row for each entry and task of each job."),
                      fileOption("junit", Writes::Report, "Write the jobs as test cases, for a CI server."),
                      {"jobs", "N", "Threads, for all jobs together.", false, 'j'}},
          .run = runBatch};
}

}  // namespace jopt
