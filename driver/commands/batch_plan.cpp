#include "driver/commands/batch_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <string>
#include <utility>

#include "driver/commands/named_files.h"
#include "support/error.h"
#include "support/files.h"

namespace jopt {
namespace {

/// Who reads and writes each file, by real path. The batch itself is the null job.
class BatchPlan {
 public:
  void addReader(const Job& job, const NamedFiles& files) {
    for (const std::filesystem::path& input : files.inputs) readers_.emplace(input, &job);
    for (const std::filesystem::path& program : files.programs) readersOfAllInside_.emplace(program, &job);
  }

  /// After all readers. What a job does to its own inputs is left to that job.
  void addWriter(const Job* job, const FileLedger::Output& output) {
    const std::filesystem::path real = realPathOf(output.path);
    const Job* reader = otherThan(job, readers_, real);
    // An earlier output inside an input folder is passed over, and any other file there is read.
    for (std::filesystem::path above = real; output.replacesForeignFile && above.has_relative_path();) {
      above = above.parent_path();
      if (!reader) reader = otherThan(job, readersOfAllInside_, above);
    }
    if (reader) {
      refuse(job, fmt::format("{} would replace {}, which the job {} reads", nameOf(job, output),
                              output.path.string(), reader->name));
    }
    const auto& [firstJob, first] = writers_.try_emplace(real, job, output).first->second;
    const bool bothAppend = first.kind == FileLedger::Kind::AppendedFile && output.kind == first.kind;
    if (firstJob == job || bothAppend) return;
    refuse(job, fmt::format("{} and {} both write {}", nameOf(firstJob, first), nameOf(job, output),
                            output.path.string()));
  }

 private:
  using Readers = std::multimap<std::filesystem::path, const Job*>;

  static const Job* otherThan(const Job* job, const Readers& readers, const std::filesystem::path& real) {
    const auto [first, last] = readers.equal_range(real);
    const auto other = std::find_if(first, last, [&](const auto& reader) { return reader.second != job; });
    return other == last ? nullptr : other->second;
  }

  static std::string nameOf(const Job* job, const FileLedger::Output& output) {
    return job ? "the job " + job->name : output.option;
  }

  [[noreturn]] static void refuse(const Job* job, const std::string& problem) {
    throw BadInput(job ? fmt::format("{}:{}: {}", job->line.file.string(), job->lineInFile, problem)
                       : problem);
  }

  Readers readers_;
  Readers readersOfAllInside_;
  std::map<std::filesystem::path, std::pair<const Job*, FileLedger::Output>> writers_;
};

}  // namespace

void planFilesOf(const std::vector<Job>& jobs, const std::vector<FileLedger::Output>& summaries) {
  BatchPlan plan;
  std::vector<NamedFiles> files;
  for (const Job& job : jobs) plan.addReader(job, files.emplace_back(filesNamedBy(job.line)));
  for (const FileLedger::Output& summary : summaries) plan.addWriter(nullptr, summary);
  FileLedger& ledger = *FileLedger::current();
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (files[i].areGuessed) continue;
    for (const std::filesystem::path& input : files[i].inputs) ledger.noteRead(input);
    for (const FileLedger::Output& output : files[i].outputs) {
      plan.addWriter(&jobs[i], output);
      ledger.expectFromJob(output);
    }
  }
}

}  // namespace jopt
