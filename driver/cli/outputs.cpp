#include "driver/cli/outputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "driver/cli/depfile.h"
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

/// A file inside an input folder was taken for the output of an earlier run, and may as well be a resource.
/// Each kind of output starts the same in every run, as JSON does with its `"format"`.
void checkIsEarlierOutput(std::string_view option, const FileChange& change) {
  constexpr std::size_t commonStart = 12;
  if (change.kind == FileChange::Kind::MakeFolder || !ledgerOfCommand().wasPassedOver(change.path)) return;
  const FileLedger::Scope notAnInput(nullptr);
  if (change.content.starts_with(readFile(change.path).substr(0, commonStart))) return;
  throw BadInput(fmt::format(
      "--{} {} would replace a file of an input folder that is no earlier output; delete it if that is meant",
      option, change.path.string()));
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
    declare(option.name, path, Shape::File, earlier && realPathOf(*earlier) == realPathOf(path));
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
  ledgerOfCommand().declare({fmt::format("--{}", option), path, replacesInput});
}

void Outputs::add(std::string_view option, std::string content) {
  add(option, FileChanges{{*arguments_.path(option), std::move(content)}});
}

void Outputs::add(std::string_view option, FileChanges changes) {
  ensure(declared_.contains(option), "an output is declared before the work");
  pending_.push_back({std::string(option), std::move(changes)});
}

void Outputs::deliver() {
  if (declared_.contains("depfile"))
    add("depfile", dependencyRule(targetOfRule(), ledgerOfCommand().dependencies()));
  write();
}

void Outputs::deliverReports() {
  std::erase_if(pending_,
                [&](const Pending& output) { return declared_.at(output.option) != Writes::Report; });
  write();
}

/// Ninja wants the edge's first output as the target. That is `-o`, or else the first report.
std::filesystem::path Outputs::targetOfRule() const {
  for (const Pending& output : pending_) {
    if (output.option != standardOutputOption_) return *arguments_.path(output.option);
  }
  throw BadInput("--depfile needs an output to name, such as --json FILE");
}

void Outputs::write() {
  FileChanges files;
  FileChanges streams;
  std::string printed;
  for (Pending& output : std::exchange(pending_, {})) {
    checkIsEarlierOutput(output.option, output.changes.front());
    for (FileChange& change : output.changes) {
      if (output.option == standardOutputOption_) {
        printed = std::move(change.content);
      } else if (change.kind != FileChange::Kind::Remove && isStream(change.path)) {
        streams.push_back(std::move(change));
      } else {
        ledgerOfCommand().checkPartOf(*arguments_.path(output.option), change.path);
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
