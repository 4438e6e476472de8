#include "driver/cli/outputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <utility>

#include "driver/cli/depfile.h"
#include "driver/cli/earlier_output.h"
#include "driver/cli/interruption.h"
#include "support/error.h"
#include "support/file_ledger.h"
#include "support/files.h"

namespace jopt {
namespace {

FileLedger& ledgerOfCommand() {
  ensure(FileLedger::current() != nullptr, "a command runs with a ledger");
  return *FileLedger::current();
}

/// Folders are searched only as far as needed, and an output inside one is passed over. So the ledger need
/// not hear of each class or source that is there, and these are known by their names.
bool isPartOfProgram(const std::filesystem::path& file, Outputs::Shape replacement) {
  constexpr std::array extensions{".class", ".java", ".properties", ".mf"};
  const std::filesystem::path real = realPathOf(file);
  if (std::error_code absent; !is_regular_file(real, absent)) return false;
  return (replacement != Outputs::Shape::Jar && hasExtension(real, ".jar")) ||
         std::ranges::any_of(extensions,
                             [&](const char* extension) { return hasExtension(real, extension); });
}

FileLedger::Kind kindInLedger(Outputs::Shape shape) {
  if (shape == Outputs::Shape::AppendedFile) return FileLedger::Kind::AppendedFile;
  return shape == Outputs::Shape::Folder ? FileLedger::Kind::Folder : FileLedger::Kind::File;
}

[[noreturn]] void refuseDepfileWithoutTarget() {
  throw BadInput("--depfile needs an output to name, such as --json FILE");
}

}  // namespace

void Outputs::declare(const Options& options) {
  for (const Option& option : options) {
    if (option.writes == Writes::Nothing || !arguments_.has(option.name)) continue;
    declared_.emplace(option.name, option.writes);
    if (option.writes == Writes::Program) continue;
    if (arguments_.value(option.name) == "-") {
      declareStandardOutput(option.name);
      continue;
    }
    const std::filesystem::path path = *arguments_.path(option.name);
    const std::optional<std::filesystem::path> earlier = arguments_.path(option.updates);
    declare(option.name, path, option.writes == Writes::Rows ? Shape::AppendedFile : Shape::File,
            earlier && realPathOf(*earlier) == realPathOf(path));
  }
}

void Outputs::declareStandardOutput(std::string_view option) {
  if (takeStandardOutput()) {
    throw BadInput(
        fmt::format("--{} and --{} would both write to standard output", standardOutputOption_, option));
  }
  standardOutputOption_ = option;
}

void Outputs::declare(std::string_view option, const std::filesystem::path& path, Shape shape,
                      bool replacesInput) {
  if (descriptorNamedBy(path) == 1) declareStandardOutput(option);
  if (isStream(path)) return;
  if (isPartOfProgram(path, shape)) {
    throw BadInput(fmt::format("--{} {} would replace a part of a program", option, path.string()));
  }
  checkCanBeMade(path, shape == Shape::Folder);
  ledgerOfCommand().declare(
      {fmt::format("--{}", option), path, kindInLedger(shape), replacesInput, isForeignFile(path)});
}

void Outputs::checkAhead(std::string_view option, const FileChanges& changes) const {
  for (const FileChange& change : changes) {
    if (isStream(change.path)) continue;
    checkPart(option, change);
    checkCanBeMade(change.path, change.kind == FileChange::Kind::MakeFolder);
  }
}

void Outputs::checkPart(std::string_view option, const FileChange& change) const {
  const bool isFolder = change.kind == FileChange::Kind::MakeFolder;
  ledgerOfCommand().checkPartOf(*arguments_.path(option), change.path,
                                isFolder ? FileLedger::Kind::Folder : FileLedger::Kind::File);
}

void Outputs::checkDepfileAhead() const {
  if (!declared_.contains("depfile")) return;
  std::vector<std::string> targets;
  for (const auto& [option, writes] : declared_) {
    if (option != "depfile" && option != standardOutputOption_) targets.push_back(option);
  }
  if (targets.empty()) refuseDepfileWithoutTarget();
  if (std::ranges::count(targets, "output") != 0) targets = {"output"};
  // Which of several reports comes first shows only at the end.
  dependencyRule(targets.size() == 1 ? *arguments_.path(targets.front()) : "report",
                 ledgerOfCommand().dependencies());
}

void Outputs::add(std::string_view option, std::string content) {
  const auto declared = declared_.find(option);
  const bool appends = declared != declared_.end() && declared->second == Writes::Rows;
  add(option, FileChanges{{*arguments_.path(option), std::move(content),
                           appends ? FileChange::Kind::Append : FileChange::Kind::Write}});
}

void Outputs::add(std::string_view option, FileChanges changes) {
  ensure(declared_.contains(option), "an output is declared before the work");
  pending_.push_back({std::string(option), std::move(changes)});
}

void Outputs::deliver() {
  if (declared_.contains("depfile")) {
    const Pending* const target = targetOfRule();
    if (!target) refuseDepfileWithoutTarget();
    const std::vector<std::filesystem::path> inputs = ledgerOfCommand().dependencies();
    add("depfile", dependencyRule(*arguments_.path(target->option), inputs));
    if (const auto misread = std::ranges::find_if(inputs, isMisreadByOldNinja); misread != inputs.end()) {
      console_.message("warning", fmt::format("Ninja 1.11 misreads {} in the depfile, and will run this step "
                                              "each time; Make reads it well",
                                              misread->string()));
    }
  }
  write();
}

void Outputs::deliverReports() {
  const auto isReport = [&](const Pending& output) { return declared_.at(output.option) == Writes::Report; };
  // A report that is held back, as a baseline is, may be the true target.
  const bool writesEachReport =
      std::ranges::count_if(pending_, isReport) ==
      std::ranges::count(declared_, Writes::Report, [](const auto& entry) { return entry.second; });
  const Pending* const target = targetOfRule();
  std::optional<std::string> rule;
  if (declared_.contains("depfile") && writesEachReport && target && isReport(*target)) {
    const std::filesystem::path report = *arguments_.path(target->option);
    std::vector<std::filesystem::path> inputs = ledgerOfCommand().dependencies();
    // No such file exists, so the step is due until it succeeds.
    inputs.emplace_back(report.string() + ".demand-not-met");
    rule = dependencyRule(report, inputs);
  }
  std::erase_if(pending_, std::not_fn(isReport));
  if (rule) add("depfile", std::move(*rule));
  write();
}

/// Ninja wants the edge's first output as the target. That is `-o`, or else the first report.
const Outputs::Pending* Outputs::targetOfRule() const {
  for (const Pending& output : pending_) {
    if (output.option != standardOutputOption_) return &output;
  }
  return nullptr;
}

void Outputs::write() {
  FileChanges files;
  FileChanges streams;
  std::string printed;
  for (Pending& output : std::exchange(pending_, {})) {
    for (FileChange& change : output.changes) {
      if (output.option == standardOutputOption_) {
        printed = std::move(change.content);
      } else if (change.kind != FileChange::Kind::Remove && isStream(change.path)) {
        streams.push_back(std::move(change));
      } else {
        checkPart(output.option, change);
        files.push_back(std::move(change));
      }
    }
  }
  // What has gone into a stream cannot be taken back, so the files are tried first. A stream may also block
  // or end the process, so no draft exists meanwhile.
  if (!streams.empty() || !printed.empty()) {
    const auto uninterrupted = holdOffInterrupts();
    rehearseChanges(files);
  }
  for (const FileChange& stream : streams) writeToStream(stream.path, stream.content);
  if (!printed.empty()) console_.print(printed);
  console_.checkPrinted();
  const auto uninterrupted = holdOffInterrupts();
  applyChanges(files);
}

}  // namespace jopt
