#include "tests/support/generator/differential.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "support/error.h"
#include "support/files.h"
#include "support/parallel.h"
#include "tests/support/java.h"
#include "tests/support/paths.h"

namespace jopt::test {
namespace {

struct DifferentialTrial {
  std::string package;
  std::string output;
  std::vector<std::string> command;
  std::string failure;
  std::string simulated;
  AppliedKinds applied;
};

/// The options vary with the seed, so that open and closed programs, both objectives and several limits
/// occur.
DifferentialTrial planTrial(const std::string& package, std::uint64_t seed, Flavour flavour,
                            const CompiledJava& compiled, const std::string& output) {
  const std::string main = package + ".Main";
  std::vector<std::string> command{
      "optimize",        compiled.classes / package,     "-o", output, "--json", "-", "--jobs", "1",
      "--max-code-size", seed % 3 == 0 ? "110%" : "300%"};
  const auto add = [&](std::initializer_list<std::string> words) { command.insert(command.end(), words); };
  if (seed % 4 != 0) add({"--main", main});
  if (seed % 8 == 0) add({"--single-thread", "--stack-reserve", "0"});
  if (seed % 7 < 2) add({"--disable", "inline"});
  if (seed % 11 == 0) add({"--verify-passes"});
  if (flavour == Flavour::Jvm) {
    add({"--target", "jvm", "--keep", main + ".probe"});
    if (seed % 2 == 0) add({"--keep", main + ".run"});
  } else {
    add({"--source-path", compiled.sources, "--entry", main + ".probe", "--objective",
         seed % 5 == 0 ? "average" : "worst"});
    if (seed % 2 == 0) add({"--entry", main + ".run"});
  }
  return {package, output, command};
}

void optimizeAndSimulate(DifferentialTrial& trial, Flavour flavour) {
  const auto reportOf = [&](const std::vector<std::string>& command) {
    const Outcome outcome = runJopt(command);
    if (outcome.status != 0)
      trial.failure = fmt::format("{} gave status {}: {}", command.front(), outcome.status, outcome.err);
    return nlohmann::json::parse(outcome.out, nullptr, false);
  };
  const nlohmann::json optimized = reportOf(trial.command);
  if (!trial.failure.empty()) return;
  for (const nlohmann::json& decision : optimized.at("decisions")) {
    if (decision.at("applied").get<bool>()) trial.applied.insert(decision.at("kind").get<std::string>());
  }
  if (flavour == Flavour::Jvm) return;
  const nlohmann::json run =
      reportOf({"run", trial.output, "--entry", trial.package + ".Main.probe", "--json", "-"});
  if (!trial.failure.empty()) return;
  trial.simulated = run.at("result").dump();
  const std::uint64_t cycles = run.at("entries").at(0).at("max_cycles");
  const nlohmann::json& entry = optimized.at("entries").at(0);
  const std::uint64_t bound =
      entry.at("bound").get<std::uint64_t>() + entry.value("caller_reload", std::uint64_t{0});
  if (cycles > bound) trial.failure = fmt::format("it ran for {} cycles, and its bound is {}", cycles, bound);
}

}  // namespace

DifferentialResult compareGeneratedPrograms(Generator generate, Flavour flavour, std::uint64_t firstSeed,
                                            unsigned count) {
  JavaSources sources{
      {"ProbeRunner.java", readFile(sourceFolder() / "tests/programs/tools/ProbeRunner.java")}};
  std::vector<std::string> packages;
  for (unsigned i = 0; i < count; ++i) {
    const GeneratedProgram program = generate(firstSeed + i, flavour);
    sources[program.fileName()] = program.source;
    packages.push_back(program.package);
  }
  const CompiledJava compiled = compileJava(sources, {"--release", "8", "-g", "-nowarn"});

  const ScratchFolder outputs;
  std::vector<DifferentialTrial> trials(count);
  parallelFor(count, [&](std::size_t i) {
    trials[i] = planTrial(packages[i], firstSeed + i, flavour, compiled, outputs / packages[i]);
    optimizeAndSimulate(trials[i], flavour);
  });

  std::vector<std::string> runs;
  for (const DifferentialTrial& trial : trials)
    runs.insert(runs.end(), {compiled.classes, trial.package, trial.output, trial.package});
  const Outcome jvm = runJava(compiled.classes, "ProbeRunner", runs);
  ensure(jvm.status == 0, jvm.err);
  std::istringstream lines(jvm.out);
  DifferentialResult result;
  for (DifferentialTrial& trial : trials) {
    std::string expected;
    std::string actual;
    std::getline(std::getline(lines, expected), actual);
    ensure(!expected.empty() && expected.find_first_not_of("-0123456789") == std::string::npos,
           trial.package + " gives " + expected);
    const auto compare = [&](const char* machine, const std::string& given) {
      if (trial.failure.empty() && given != expected)
        trial.failure = fmt::format("{} gives {}, not {}", machine, given, expected);
    };
    compare("the JVM", actual);
    if (flavour == Flavour::Firmware) compare("the simulator", trial.simulated);
    if (!trial.failure.empty())
      result.differences.push_back(
          fmt::format("{}: {}\n  jopt {}", trial.package, trial.failure, fmt::join(trial.command, " ")));
    result.applied.merge(trial.applied);
  }
  return result;
}

}  // namespace jopt::test
