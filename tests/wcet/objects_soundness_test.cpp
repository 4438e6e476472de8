#include <fmt/format.h>

#include <catch2/catch.hpp>

#include "classfile/load.h"
#include "optimizer/optimizer.h"
#include "prepare/prepare.h"
#include "support/error.h"
#include "targets/linker/linker.h"
#include "tests/support/firmware.h"
#include "tests/support/generator/campaign.h"
#include "tests/support/generator/generator.h"
#include "tests/support/paths.h"
#include "tests/support/programs.h"
#include "tests/support/small_runtime.h"
#include "wcet/checks/run_checker.h"

namespace jopt::test {
namespace {

/// The stores of a class that the target does not know as the runtime's would make all fields unknown.
const Target& boardOfSmallRuntime() {
  static const Target target = Target::load(ScratchFolder().write(
      "board.xml", R"(<target extends="jop"><runtime classes="com.jopdesign.sys.Handlers"/></target>)"));
  return target;
}

/// A bound has slack that hides most mistakes of the analysis, so this holds each instruction against it.
class FeasibilityWatch : public Observer {
 public:
  FeasibilityWatch(const EntryBound& bound, std::set<std::string>& failures)
      : bound_(bound), failures_(failures) {}

  void entered(const MachineState& machine, const ActiveCall& call) override {
    if (call.method->ref() == bound_.method) inEntry_ = machine.context();
  }
  void left(const MachineState& /*machine*/, const ActiveCall& call, const Departure& /*how*/) override {
    if (call.method->ref() == bound_.method) inEntry_.reset();
  }
  bool watches(const Method& /*method*/) const override { return true; }
  void executing(const MachineState& machine, const Method& method, InstructionIndex index) override {
    if (inEntry_ != machine.context()) return;
    const auto timing = std::ranges::find(bound_.methods, method.ref(), &MethodTiming::method);
    if (timing == bound_.methods.end() || !timing->feasible[index])
      failures_.insert(fmt::format("{} ran, against the analysis", fullName(method.ref())));
  }

 private:
  const EntryBound& bound_;
  std::set<std::string>& failures_;
  std::optional<ContextId> inEntry_;
};

/// Returns what the program printed.
std::string runWithinBound(const Program& program, const Usage& usage, std::set<std::string>& failures) {
  const Target& target = boardOfSmallRuntime();
  const std::vector<EntryBound> bounds = boundEntries(program, target, usage);
  Diagnostics diagnostics;
  RunChecker checker(program, target, usage.entries, bounds);
  FeasibilityWatch watch(bounds[0], failures);
  std::string printed;
  const RunResult result = simulate(link(program, target, usage, diagnostics), target,
                                    {.measured = {program.resolveMethod(usage.entries[0])},
                                     .observers = {&checker, &watch},
                                     .console = [&](char letter) { printed += letter; }});
  if (result.end != RunResult::End::Finished) failures.insert(result.problem);
  for (const std::string& line : checker.violations(result)) failures.insert(line);
  return printed;
}

/// Every fourth program is optimized too. Returns how many had a bound.
unsigned holdObjectsAgainstBounds(std::uint64_t firstSeed, unsigned count) {
  JavaSources sources;
  for (std::uint64_t seed = firstSeed; seed < firstSeed + count; ++seed) {
    const GeneratedProgram generated = generateObjects(seed);
    sources[generated.fileName()] = generated.source;
  }
  const std::filesystem::path classes = compileWithSmallRuntime(sources).classes;
  unsigned bounded = 0;
  for (std::uint64_t seed = firstSeed; seed < firstSeed + count; ++seed) {
    const std::string package = generateObjects(seed).package;
    Program program = loadClasses({classes / package, classes / "com", classes / "java"});
    Usage usage = startingAt(package + "/Main");
    usage.entries = {methodOf(program, package + ".Main.step").ref()};
    Diagnostics diagnostics;
    prepareForTarget(program, boardOfSmallRuntime(), usage, diagnostics);
    std::set<std::string> failures;
    try {
      const std::string printed = runWithinBound(program, usage, failures);
      ++bounded;
      if (seed % 8 < 2) {
        optimize(program, boardOfSmallRuntime(), usage, {.checksItself = false}, diagnostics);
        if (runWithinBound(program, usage, failures) != printed && seed % 2 == 0)
          failures.insert("optimizing changed the output");
      }
    } catch (const NoBound& error) {
      WARN(package << ": " << error.what());
    }
    CAPTURE(classes / package);
    CAPTURE(failures);
    CHECK(failures.empty());
  }
  return bounded;
}

TEST_CASE("objects, strings, set-up and interrupts do nothing that the bound has ruled out", "[soundness]") {
  CHECK(holdObjectsAgainstBounds(0, 40) >= 36);
}

TEST_CASE("objects do nothing that the bound has ruled out in a long campaign", "[.][campaign][objects]") {
  forEachCampaignBatch([](std::uint64_t firstSeed, unsigned count) {
    CHECK(holdObjectsAgainstBounds(firstSeed, count) >= count * 9 / 10);
  });
}

}  // namespace
}  // namespace jopt::test
