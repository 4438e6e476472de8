#include "tests/support/generator/differential.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "support/error.h"
#include "support/files.h"
#include "support/parallel.h"
#include "tests/support/generator/reducer.h"
#include "tests/support/generator/trial_options.h"
#include "tests/support/programs.h"
#include "tests/support/small_runtime.h"

namespace jopt::test {
namespace {

constexpr std::uint64_t cyclesInSecond = 20'000'000;

CompiledJava compileTrials(std::span<const Trial> trials, const TrialSetup& setup) {
  JavaSources sources;
  for (const Trial& trial : trials) sources[trial.program.fileName()] = trial.program.source;
  if (setup.flavour == Flavour::System) return compileWithSmallRuntime(std::move(sources));
  sources["ProbeRunner.java"] = readFile(sourceFolder() / "tests/programs/tools/ProbeRunner.java");
  const int release = std::max(trials.front().program.release, setup.toolchain % 4 < 2 ? 8 : 17);
  return compileJava(sources, {"--release", std::to_string(release), "-g", "-nowarn"},
                     setup.toolchain % 2 == 0 || release > 17 ? Compiler::Javac : Compiler::Ecj);
}

/// Of a jar, or of the files in a folder.
std::size_t hashOfOutput(const std::filesystem::path& path) {
  if (!is_directory(path)) return std::hash<std::string>()(readFile(path));
  std::size_t sum = 0;
  for (const auto& entry : std::filesystem::directory_iterator(path)) sum += hashOfOutput(entry);
  return sum;
}

/// Runs jopt's commands for one trial, up to the first that fails.
class TrialRunner {
 public:
  TrialRunner(Trial& trial, const TrialSetup& setup, const CompiledJava& compiled,
              const std::filesystem::path& scratch)
      : trial_(trial), setup_(setup), classes_(compiled.classes) {
    create_directories(scratch);
    if (!trial.program.bodies.empty()) replaceBodies(scratch / "input");
    options_ = drawOptions(trial.program, trial.seed, setup.flavour,
                           {classes_ / trial.program.package, compiled.sources, compiled.classes, scratch});
    options_.optimize.insert(options_.optimize.end(), setup.moreOptions.begin(), setup.moreOptions.end());
    trial.command = fmt::format("jopt {}", fmt::join(options_.optimize, " "));
  }

  void optimizeAndSimulate() {
    for (const std::vector<std::string>& command : options_.preparations) run(command);
    const Outcome optimized = run(options_.optimize);
    if (!trial_.failure.empty()) return;
    trial_.output = hashOfOutput(options_.output);
    const nlohmann::json report = nlohmann::json::parse(optimized.out);
    for (const nlohmann::json& decision : report.at("decisions")) {
      if (decision.at("applied").get<bool>())
        trial_.appliedKinds.insert(decision.at("kind").get<std::string>());
    }
    if (const auto counts = report.find("checked"); counts != report.end() && counts->is_object()) {
      for (const nlohmann::json& count : *counts) trial_.checked += count.get<std::size_t>();
      trial_.proved = counts->at("proved");
      if (counts->at("differing") > 0) trial_.alarm = optimized.err;
    }
    if (!hasNewOutput()) return;
    if (setup_.flavour == Flavour::Firmware) simulateProbe(report);
    if (setup_.flavour == Flavour::System) simulateSystem();
  }

  bool hasNewOutput() const { return trial_.output && trial_.output != trial_.soundOutput; }

  /// Both as ProbeRunner takes them.
  std::vector<std::string> inputAndOutput() const {
    return {classes_, trial_.program.package, options_.output, trial_.program.package};
  }

  void expectResult(const std::string& expected, const std::string& onJvm) {
    ensure(!expected.empty() && expected.find_first_not_of("-0123456789") == std::string::npos,
           trial_.program.package + " gives " + expected);
    expect("the JVM", onJvm, expected);
    for (const std::string& result : simulated_) expect("the simulator", result, expected);
  }

 private:
  void replaceBodies(const std::filesystem::path& folder) {
    Program program = loadClasses({classes_ / trial_.program.package});
    for (const Method& method : program.findClass(Symbol(trial_.program.package + "/Main"))->methods) {
      const auto body = trial_.program.bodies.find(method.name.str());
      if (body != trial_.program.bodies.end())
        program.edit(method).code = std::make_shared<const Code>(body->second);
    }
    Diagnostics diagnostics;
    storeProgram(program, classes_ = folder, diagnostics);
  }

  Outcome run(std::vector<std::string> command) {
    if (!trial_.failure.empty()) return {};
    command.insert(command.begin(), setup_.jopt);
    Outcome outcome = runProcess(command);
    if (outcome.status != 0)
      trial_.failure = fmt::format("{} gave status {}: {}", command[1], outcome.status, outcome.err);
    return outcome;
  }

  Outcome simulate(std::vector<std::string> command) {
    command.insert(command.begin(),
                   {"run", "--max-cycles", std::to_string(setup_.patience * cyclesInSecond)});
    command.insert(command.end(), options_.program.begin(), options_.program.end());
    return run(std::move(command));
  }

  void expect(const char* machine, const std::string& given, const std::string& expected) {
    trial_.changesResult |= given != expected;
    if (trial_.failure.empty() && given != expected)
      trial_.failure = fmt::format("{} gives another result: {}, not {}", machine, given, expected);
  }

  nlohmann::json simulateProbeOf(const std::filesystem::path& classes) {
    const Outcome outcome =
        simulate({classes, "--entry", trial_.program.package + ".Main.probe", "--json", "-"});
    if (!trial_.failure.empty()) return {};
    nlohmann::json report = nlohmann::json::parse(outcome.out);
    simulated_.push_back(report.at("result").dump());
    return report;
  }

  void simulateProbe(const nlohmann::json& optimized) {
    // Newer constructs are rewritten for a run without `optimize` too.
    if (trial_.program.release > 8) simulateProbeOf(classes_ / trial_.program.package);
    const nlohmann::json report = simulateProbeOf(options_.output);
    if (!trial_.failure.empty() || !options_.hasEntry) return;
    // The caller here is the simulator, whose reload is not that of the program's own callers.
    const std::uint64_t cycles = report.at("entries").at(0).at("max_own_cycles");
    const std::uint64_t bound = optimized.at("entries").at(0).at("bound");
    if (cycles > bound)
      trial_.failure = fmt::format("it exceeds its bound: {} cycles, over {}", cycles, bound);
  }

  void simulateSystem() {
    const auto printedBy = [](const Outcome& outcome) {
      return outcome.out.substr(0, outcome.out.find("JVM exit!"));
    };
    const Outcome original = runJopt({"run", classes_ / trial_.program.package, classes_ / "com",
                                      classes_ / "java", "--main", trial_.program.package + ".Main",
                                      "--max-cycles", std::to_string(setup_.patience * cyclesInSecond)});
    ensure(original.out.find("JVM exit!") != std::string::npos,
           trial_.program.package + " does not end: " + original.err);
    expect("the simulator", printedBy(simulate({options_.output})), printedBy(original));
  }

  Trial& trial_;
  const TrialSetup& setup_;
  std::filesystem::path classes_;
  TrialOptions options_;
  std::vector<std::string> simulated_;
};

/// A failure without its figures.
std::string sortOfBug(const Trial& trial) {
  return trial.alarm.empty() ? trial.failure.substr(0, trial.failure.find(':')) : "an alarm";
}

}  // namespace

std::vector<Trial> trialsOf(Generator generate, Flavour flavour, std::uint64_t firstSeed, unsigned count) {
  std::vector<Trial> trials;
  for (std::uint64_t seed = firstSeed; seed < firstSeed + count; ++seed)
    trials.push_back({generate(seed, flavour), seed});
  return trials;
}

void runTrials(std::span<Trial> trials, const TrialSetup& setup) {
  const CompiledJava compiled = compileTrials(trials, setup);
  const ScratchFolder scratch;
  std::vector<std::optional<TrialRunner>> runners(trials.size());
  parallelFor(trials.size(), [&](std::size_t i) {
    runners[i].emplace(trials[i], setup, compiled, scratch / std::to_string(i)).optimizeAndSimulate();
  });
  if (setup.flavour == Flavour::System) return;

  std::vector<TrialRunner*> toRun;
  std::vector<std::string> runs{std::to_string(setup.patience), nativesForJvm()};
  for (std::optional<TrialRunner>& runner : runners) {
    if (runner->hasNewOutput())
      std::ranges::move(toRun.emplace_back(&*runner)->inputAndOutput(), std::back_inserter(runs));
  }
  if (toRun.empty()) return;
  const Outcome jvm = runJava(compiled.classes, "ProbeRunner", runs);
  ensure(jvm.status == 0, jvm.err);
  std::istringstream lines(jvm.out);
  for (TrialRunner* runner : toRun) {
    std::string expected;
    std::string actual;
    std::getline(std::getline(lines, expected), actual);
    runner->expectResult(expected, actual);
  }
}

Trial reduced(const Trial& trial, const TrialSetup& setup) {
  Trial smallest = trial;
  reduceSource(trial.program.source, [&](const std::string& source) {
    Trial smaller{trial.program, trial.seed};
    smaller.program.source = source;
    try {
      runTrials({&smaller, 1}, setup);
    } catch (const InternalFault&) {
      return false;  // It does not compile, or no longer ends.
    }
    if (sortOfBug(smaller) != sortOfBug(trial)) return false;
    smallest = std::move(smaller);
    return true;
  });
  return smallest;
}

}  // namespace jopt::test
