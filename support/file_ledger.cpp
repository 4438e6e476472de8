#include "support/file_ledger.h"

#include <fmt/core.h>

#include <string_view>
#include <utility>

#include "support/error.h"
#include "support/files.h"

namespace jopt {
namespace {

thread_local FileLedger* currentLedger = nullptr;

bool liesInside(const std::filesystem::path& inner, const std::filesystem::path& outer) {
  return inner.native().starts_with(outer.native() + '/');
}

/// Without `.` and `..`, unless a link on the way gives them another meaning.
std::filesystem::path tidied(const std::filesystem::path& path) {
  std::filesystem::path normal = path.lexically_normal();
  return normal == path || realPathOf(normal) == realPathOf(path) ? normal : path;
}

}  // namespace

FileLedger::Scope::Scope(FileLedger* ledger) : earlier_(std::exchange(currentLedger, ledger)) {}

FileLedger::Scope::~Scope() {
  currentLedger = earlier_;
}

FileLedger* FileLedger::current() {
  return currentLedger;
}

void FileLedger::noteRead(const std::filesystem::path& input) {
  if (isStream(input)) {
    if (sparesStreams_) throw BadInput(fmt::format("{}: can be read only once", input.string()));
    return;
  }
  if (batch_) batch_->noteRead(input);
  const std::filesystem::path real = realPathOf(input);
  const std::scoped_lock lock(mutex_);
  inputs_[real].insert(input);
  if (const auto output = outputs_.find(real); output != outputs_.end()) checkIsNoInput(output->second, real);
}

void FileLedger::noteAbsent(const std::filesystem::path& path) {
  const std::filesystem::path folder = nearestExisting(path.parent_path());
  const std::scoped_lock lock(mutex_);
  foldersOfAbsentFiles_.insert(folder);
}

void FileLedger::declare(const Output& output) {
  if (isStream(output.path)) return;
  const std::filesystem::path real = realPathOf(output.path);
  const std::scoped_lock lock(mutex_);
  checkIsNoInput(output, real);
  checkIsClearOfOthers(output, real, output.kind);
  if (!outputs_.emplace(real, output).second) return;
  if (output.replacesInput || !output.replacesForeignFile) toPassOver_.insert(real);
  if (batch_) batch_->claimForJob(output, real);
}

void FileLedger::expectFromJob(const Output& output) {
  const std::scoped_lock lock(mutex_);
  if (!output.replacesForeignFile) toPassOver_.insert(realPathOf(output.path));
}

bool FileLedger::passOver(const std::filesystem::path& path) const {
  if (batch_ && batch_->passOver(path)) return true;
  const std::filesystem::path real = realPathOf(path);
  const std::scoped_lock lock(mutex_);
  return toPassOver_.contains(real);
}

void FileLedger::checkPartOf(const std::filesystem::path& output, const std::filesystem::path& part,
                             Kind kind) const {
  const std::scoped_lock lock(mutex_);
  const auto whole = outputs_.find(realPathOf(output));
  if (whole == outputs_.end()) return;
  const std::filesystem::path real = realPathOf(part);
  checkIsNoInput(whole->second, real);
  checkIsClearOfOthers(whole->second, real, kind);
}

std::vector<std::filesystem::path> FileLedger::inputs() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::filesystem::path> paths;
  paths.reserve(inputs_.size());
  for (const auto& [real, spellings] : inputs_) paths.push_back(real);
  return paths;
}

std::vector<std::filesystem::path> FileLedger::dependencies() const {
  const std::scoped_lock lock(mutex_);
  std::set<std::filesystem::path> paths;
  for (const auto& [real, spellings] : inputs_) {
    if (outputs_.contains(real)) continue;
    for (const std::filesystem::path& spelling : spellings) paths.insert(tidied(spelling));
  }
  // A folder that takes outputs changes with each step of a build, which would never come to rest.
  std::set<std::filesystem::path> busy;
  for (const auto& [real, output] : outputs_) busy.insert({real, real.parent_path()});
  for (const std::filesystem::path& folder : foldersOfAbsentFiles_) {
    if (!busy.contains(realPathOf(folder))) paths.insert(tidied(folder));
  }
  return {paths.begin(), paths.end()};
}

void FileLedger::checkIsNoInput(const Output& output, const std::filesystem::path& real) const {
  if (output.replacesInput) return;
  const auto check = [&](const FileLedger& ledger, std::string_view reader) {
    const auto input = ledger.inputs_.find(real);
    if (input == ledger.inputs_.end()) return;
    throw BadInput(fmt::format("{} {} would replace {}, which {} reads", output.option, output.path.string(),
                               input->second.begin()->string(), reader));
  };
  check(*this, "this command");
  if (!batch_) return;
  const std::scoped_lock lock(batch_->mutex_);
  check(*batch_, "a job of the batch");
}

void FileLedger::checkIsClearOfOthers(const Output& output, const std::filesystem::path& real,
                                      Kind kind) const {
  for (const auto& [otherReal, other] : outputs_) {
    if (other.option == output.option) continue;
    const bool isAbove = kind != Kind::Folder && liesInside(otherReal, real);
    const bool isBelow = other.kind != Kind::Folder && liesInside(real, otherReal);
    if (real != otherReal && !isAbove && !isBelow) continue;
    throw BadInput(fmt::format("{} and {} would both write {}{}", other.option, output.option,
                               (isAbove ? real : other.path).string(),
                               isAbove || isBelow ? ", as a file and as a folder" : ""));
  }
}

void FileLedger::claimForJob(const Output& output, const std::filesystem::path& real) {
  const std::scoped_lock lock(mutex_);
  const auto [claim, isFirst] = claimedByJobs_.emplace(real, output.kind);
  const bool allAppend = claim->second == Kind::AppendedFile && output.kind == Kind::AppendedFile;
  if (outputs_.contains(real) || (!isFirst && !allAppend)) {
    throw BadInput(fmt::format("{} {}: the batch or another of its jobs writes that too", output.option,
                               output.path.string()));
  }
}

}  // namespace jopt
