#include "tests/support/bounding.h"

#include <algorithm>

#include "prepare/prepare.h"
#include "support/error.h"
#include "targets/linker/linker.h"
#include "tests/support/firmware.h"
#include "tests/support/paths.h"
#include "tests/support/programs.h"
#include "wcet/checks/run_checker.h"
#include "wcet/facts/binding.h"

namespace jopt::test {

BoundedProgram::BoundedProgram(const CompiledJava& java, const Options& options)
    : target(options.settings.empty() ? shippedTarget("jop") : shippedTarget("jop").with(options.settings)),
      program(loadClasses({java.classes})) {
  const ScratchFolder folder;
  std::vector<std::filesystem::path> sources;
  if (options.readsSources) sources.push_back(java.sources);
  bindFlowFacts(program, target, sources, {folder.write("test.facts", options.factFile)}, diagnostics);
  prepareForTarget(program, target, {}, diagnostics);
}

EntryBound BoundedProgram::bound(std::string_view entry, const BoundOptions& options) const {
  return boundEntries(program, target, {.entries = {methodOf(program, entry).ref()}}, options).front();
}

BoundedProgram::Run BoundedProgram::run(std::string_view entry, const std::vector<Word>& arguments) const {
  const Method& method = methodOf(program, entry);
  const Usage usage{.entries = {method.ref()}};
  Diagnostics ignored;
  RunChecker checker(program, target, usage.entries, {});
  const RunResult result = simulate(
      linkForSimulator(program, target, usage, ignored), target,
      {.calls = {{&method, arguments, CacheState()}}, .measured = {&method}, .observers = {&checker}});
  ensure(result.end == RunResult::End::Finished, result.problem);
  return {result.measurements.front().maxOwnCycles, checker.violations(result)};
}

std::vector<std::uint64_t> loopCountsOf(const Program& program, std::string_view method) {
  std::vector<FlowBound> facts = methodOf(program, method).code->facts.bounds;
  std::ranges::stable_sort(facts, {}, &FlowBound::places);
  std::vector<std::uint64_t> counts;
  for (const FlowBound& fact : facts) {
    const std::optional<std::uint64_t> count = plainCountOf(fact.limit);
    if (count && fact.counted == FlowBound::Counted::BackEdges) counts.push_back(*count);
  }
  return counts;
}

std::string placeOf(const JavaSources& sources, std::string_view text) {
  for (const auto& [file, content] : sources) {
    const std::size_t at = content.find(text);
    if (at == std::string::npos) continue;
    return std::filesystem::path(file).filename().string() + ":" +
           std::to_string(std::ranges::count(content.substr(0, at), '\n') + 1);
  }
  internalFault("the text is in a source");
}

}  // namespace jopt::test
