// Optimizes and runs each program of a manifest, and prints bounds, observed cycles, sizes, time and memory.
// docs/figures.md describes the manifest.

#include <fmt/format.h>

#include <cmath>
#include <iostream>

#include "driver/cli/arguments.h"
#include "report/json.h"
#include "report/numbers.h"
#include "report/table.h"
#include "support/error.h"
#include "support/files.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace jopt {
namespace {

using Words = std::vector<std::string>;

struct BeforeAndAfter {
  std::uint64_t before = 0;
  std::uint64_t after = 0;
};

struct Figures {
  std::string name;
  BeforeAndAfter bound;
  BeforeAndAfter observed;
  BeforeAndAfter size;
  test::Outcome optimizer;
};

class Subject {
 public:
  Subject(Json description, std::filesystem::path folder)
      : description_(std::move(description)), folder_(std::move(folder)) {}

  Figures measure() const {
    const Words original = description_.at("inputs");
    const Words optimized{scratch_ / "optimized.jar"};
    Words options{"--main", text("main"), "--entry", text("entry"), "-o", optimized.front()};
    if (description_.contains("max_code_size")) options.push_back("--max-code-size=" + text("max_code_size"));
    // Only the simulator calls the kept method, by itself and on an empty stack.
    if (description_.contains("checksum"))
      options.insert(options.end(), {"--keep=" + checksumMethod(), "--single-thread", "--stack-reserve=0"});

    Figures figures{.name = text("name"), .optimizer = jopt("optimize", original, options)};
    const Json report = Json::parse(figures.optimizer.out);
    figures.bound = {report["entries"][0]["bound_before"], report["entries"][0]["bound"]};
    figures.size = {report["code_size"]["before"], report["code_size"]["after"]};
    figures.observed = {observedMaximum(original), observedMaximum(optimized)};
    if (description_.contains("checksum") && checksum(original) != checksum(optimized)) {
      throw DemandNotMet(fmt::format("{}: the optimized program computes something else", figures.name));
    }
    return figures;
  }

 private:
  std::string text(const char* key) const { return description_.at(key); }
  std::string checksumMethod() const { return text("main") + '.' + text("checksum"); }

  test::Outcome jopt(const std::string& command, const Words& inputs, const Words& options) const {
    Words words{command, "--json=-"};
    for (const Words& part : {inputs, options, description_.value("options", Words())}) {
      words.insert(words.end(), part.begin(), part.end());
    }
    test::Outcome outcome = test::runJopt(words, folder_);
    if (outcome.status == 0) return outcome;
    throw DemandNotMet(
        fmt::format("jopt {} gave status {}:\n{}", fmt::join(words, " "), outcome.status, outcome.err));
  }

  /// The run also checks the bound and the flow facts.
  std::uint64_t observedMaximum(const Words& inputs) const {
    const test::Outcome run = jopt("run", inputs, {"--main", text("main"), "--entry", text("entry")});
    return Json::parse(run.out)["entries"][0]["max_cycles"];
  }

  Json checksum(const Words& inputs) const {
    return Json::parse(jopt("run", inputs, {"--entry", checksumMethod()}).out).at("result");
  }

  Json description_;
  std::filesystem::path folder_;
  test::ScratchFolder scratch_;
};

std::string meanRatio(const std::vector<Figures>& programs, BeforeAndAfter Figures::* figure) {
  double logarithms = 0;
  for (const Figures& program : programs) {
    logarithms += std::log(double((program.*figure).after) / double((program.*figure).before));
  }
  return fmt::format("x {:.3f}", std::exp(logarithms / double(programs.size())));
}

std::string tableOf(const std::vector<Figures>& programs) {
  Table table({"Program", ">Bound", ">after", ">Observed", ">after", ">Bytes", ">after", ">Seconds", ">MB"});
  for (const auto& [name, bound, observed, size, optimizer] : programs) {
    table.add({name, withSeparators(bound.before), withSeparators(bound.after),
               withSeparators(observed.before), withSeparators(observed.after), withSeparators(size.before),
               withSeparators(size.after), fmt::format("{:.2f}", optimizer.seconds),
               std::to_string(optimizer.peakKilobytes / 1024)});
  }
  table.add({"geometric mean", "", meanRatio(programs, &Figures::bound), "",
             meanRatio(programs, &Figures::observed), "", meanRatio(programs, &Figures::size), "", ""});
  return table.text();
}

Json boundsOf(const std::vector<Figures>& programs) {
  Json bounds;
  for (const Figures& program : programs) {
    bounds[program.name] = {{"bound_before", program.bound.before}, {"bound", program.bound.after}};
  }
  return bounds;
}

void checkBounds(const Json& bounds, const Json& recorded) {
  std::string worse;
  for (const auto& [name, figures] : bounds.items()) {
    for (const auto& [key, bound] : figures.items()) {
      const Json limit = recorded.value(name, Json::object()).value(key, Json());
      if (limit.is_null() || bound > limit) {
        worse += fmt::format("{}: {} is {}, and {} is recorded\n", name, key, bound.dump(), limit.dump());
      }
    }
  }
  if (!worse.empty()) throw DemandNotMet(worse + "If that is meant, run ./dev bench --record");
}

void runBenchmark(const Arguments& arguments) {
  if (arguments.operands().size() != 1)
    throw BadInput("usage: jopt_benchmark MANIFEST [--bounds FILE [--record]]");
  const std::filesystem::path file = std::filesystem::absolute(arguments.operands().front());
  const Json manifest = Json::parse(readTextFile(file));
  std::vector<Figures> programs;
  for (const Json& own : manifest.at("programs")) {
    Json description = manifest.value("defaults", Json::object());
    description.update(own);
    programs.push_back(Subject(std::move(description), file.parent_path()).measure());
  }
  std::cout << tableOf(programs) << std::flush;

  if (arguments.has("record")) {
    arguments.require("bounds");
    writeFileAtomically(*arguments.path("bounds"), toText(boundsOf(programs)));
  } else if (arguments.has("bounds")) {
    checkBounds(boundsOf(programs), Json::parse(readTextFile(*arguments.path("bounds"))));
  }
}

}  // namespace
}  // namespace jopt

int main(int argc, char** argv) {
  try {
    jopt::runBenchmark({{argv + 1, argv + argc}, {{"bounds", "FILE", ""}, {"record", "", ""}}});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
