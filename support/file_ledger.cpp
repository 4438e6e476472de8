#include "support/file_ledger.h"

#include <fmt/core.h>

#include <utility>

#include "support/error.h"
#include "support/files.h"

namespace jopt {
namespace {

thread_local FileLedger* currentLedger = nullptr;

void checkIsSameOption(const FileLedger::Output& one, const FileLedger::Output& other) {
  if (one.option == other.option) return;
  throw BadInput(fmt::format("{} and {} would both write {}", one.option, other.option, other.path.string()));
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
  if (isStream(input)) return;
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
  const auto [earlier, isNew] = outputs_.emplace(real, output);
  checkIsSameOption(earlier->second, output);
  if (isNew && batch_) batch_->claimForJob(output, real);
}

bool FileLedger::passOver(const std::filesystem::path& path) {
  if (batch_ && batch_->passOver(path)) return true;
  const std::filesystem::path real = realPathOf(path);
  const std::scoped_lock lock(mutex_);
  if (!outputs_.contains(real)) return false;
  passedOver_.insert(real);
  return true;
}

bool FileLedger::wasPassedOver(const std::filesystem::path& output) const {
  const std::scoped_lock lock(mutex_);
  return !passedOver_.empty() && passedOver_.contains(realPathOf(output));
}

void FileLedger::checkPartOf(const std::filesystem::path& output, const std::filesystem::path& part) const {
  const std::scoped_lock lock(mutex_);
  const auto whole = outputs_.find(realPathOf(output));
  if (whole == outputs_.end()) return;
  const std::filesystem::path real = realPathOf(part);
  checkIsNoInput(whole->second, real);
  if (const auto other = outputs_.find(real); other != outputs_.end())
    checkIsSameOption(whole->second, other->second);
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
  const auto input = inputs_.find(real);
  if (input == inputs_.end() || output.replacesInput) return;
  throw BadInput(fmt::format("{} {} would replace {}, which this command reads", output.option,
                             output.path.string(), input->second.begin()->string()));
}

void FileLedger::claimForJob(const Output& output, const std::filesystem::path& real) {
  const std::scoped_lock lock(mutex_);
  if (outputs_.contains(real) || !outputsOfJobs_.insert(real).second) {
    throw BadInput(fmt::format("{} {}: the batch or another of its jobs writes that too", output.option,
                               output.path.string()));
  }
}

}  // namespace jopt
