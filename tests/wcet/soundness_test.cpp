#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <functional>
#include <random>

#include "optimizer/optimizer.h"
#include "prepare/prepare.h"
#include "support/error.h"
#include "targets/linker/linker.h"
#include "tests/support/firmware.h"
#include "tests/support/generator/campaign.h"
#include "tests/support/generator/generator.h"
#include "tests/support/programs.h"
#include "wcet/checks/run_checker.h"
#include "wcet/facts/binding.h"

namespace jopt::test {
namespace {

using namespace std::string_literals;

/// Holds bounds against runs, on random hardware, from random contents of the cache, with random arguments.
class SoundnessTrial {
 public:
  /// `falsehood` is a setting that the analysis is told and the simulator is not.
  SoundnessTrial(std::uint64_t seed, std::string falsehood)
      : random_(seed), falsehood_(std::move(falsehood)) {}

  /// What went wrong, if anything.
  std::vector<std::string> hold(const Program& program, const Method& entry, int machines) {
    const Usage usage{.entries = {entry.ref()}};
    std::vector<std::string> failures;
    for (int machine = 0; machine < machines; ++machine) {
      const std::vector<std::string> settings = randomHardware();
      const Target target = shippedTarget("jop").with(settings);
      const std::vector<EntryBound> bounds =
          boundEntries(program, falsehood_.empty() ? target : target.with({falsehood_}), usage);
      Diagnostics diagnostics;
      const Image image = linkForSimulator(program, target, usage, diagnostics);
      RunChecker checker(program, target, usage.entries, bounds);
      RunOptions options{.measured = {&entry}, .observers = {&checker}};
      for (int call = 0; call < 12; ++call) {
        options.calls.push_back({&entry, randomArguments(entry), randomCache(program, bounds[0], target)});
      }
      const RunResult result = simulate(image, target, options);
      if (result.end != RunResult::End::Finished) failures.push_back(result.problem);
      for (const std::string& line : checker.violations(result)) {
        failures.push_back(fmt::format("{} with {}", line, fmt::join(settings, " ")));
      }
    }
    return failures;
  }

 private:
  std::vector<std::string> randomHardware() {
    const std::array policies = {"fifo", "fifo", "fifo", "fifo", "lru", "none"};
    return {fmt::format("read-wait={}", 1 + random_() % 4), fmt::format("write-wait={}", 2 + random_() % 4),
            fmt::format("cache-bytes={}", 2048 << random_() % 2),
            fmt::format("cache-blocks={}", 2 << random_() % 5),
            fmt::format("cache-policy={}", policies.at(random_() % policies.size()))};
  }

  std::vector<Word> randomArguments(const Method& entry) {
    std::vector<Word> words(entry.argumentWords());
    for (Word& word : words) word = static_cast<Word>(random_()) >> random_() % 32;
    return words;
  }

  CacheState randomCache(const Program& program, const EntryBound& bound, const Target& target) {
    CacheState cache{{}, static_cast<unsigned>(random_() % target.cache().blocks)};
    for (const MethodTiming& timing : bound.methods) {
      if (random_() % 3 == 0) continue;
      const auto place = cache.methods.begin() + random_() % (cache.methods.size() + 1);
      cache.methods.insert(place, program.resolveMethod(timing.method));
    }
    cache.methods.push_back(nullptr);
    return cache;
  }

  std::mt19937 random_;
  std::string falsehood_;
};

Program preparedWithFacts(const std::filesystem::path& classes, const std::filesystem::path& sources) {
  Program program = loadClasses({classes});
  Diagnostics diagnostics;
  bindFlowFacts(program, shippedTarget("jop"), {sources}, {}, diagnostics);
  prepareForTarget(program, shippedTarget("jop"), {}, diagnostics);
  return program;
}

/// One path through calls of many lengths. Its bound has no slack but that of the cache, where a generated
/// program's would hide a fault in the cache analysis.
GeneratedProgram generateCallPattern(std::uint64_t seed) {
  std::mt19937 random(seed);
  const unsigned methods = 2 + random() % 7;
  GeneratedProgram program{fmt::format("c{}", seed)};
  program.source = fmt::format("package {}; public class Main {{ static int x;\n", program.package);
  for (unsigned method = 0; method < methods; ++method) {
    program.source +=
        fmt::format("public static void {}() {{\n", method == 0 ? "run" : fmt::format("m{}", method));
    for (unsigned padding = random() % 4 == 0 ? random() % 70 : random() % 20; padding > 0; --padding) {
      program.source += "x++;";
    }
    const auto call = [&] { return fmt::format("m{}();", method + 1 + random() % (methods - method - 1)); };
    for (unsigned calls = method + 1 == methods ? 0 : random() % 3 + (method == 0 ? 2 : 0); calls > 0;
         --calls) {
      const unsigned rounds = random() % 5;
      program.source += rounds < 2 ? call() : fmt::format("for (int i = 0; i < {}; i++) {{", rounds) + call();
      if (rounds >= 2) program.source += (random() % 2 == 0 ? call() : "") + "}\n";
    }
    program.source += "}\n";
  }
  program.source += "}\n";
  return program;
}

/// Checks that fail for some arguments, among handlers that take far longer than all else.
GeneratedProgram generateCaughtFaults(std::uint64_t seed) {
  constexpr unsigned methods = 4;
  std::mt19937 random(seed);
  const auto oneOf = [&](std::initializer_list<const char*> choices) {
    return std::string(*(choices.begin() + random() % choices.size()));
  };
  const std::function<std::string(unsigned, unsigned)> statement = [&](unsigned method, unsigned depth) {
    const auto inner = [&] { return statement(method, depth + 1); };
    std::string text;
    switch (depth > 2 ? random() % 2 : random() % 7) {
      case 0:
        return oneOf({"x += table[a & 7];", "table[b % 5] = a;", "x += nodes[a & 3].value;",
                      "nodes[b & 3].touch();", "nodes[a & 3].next = null;", "x += 9 / (b & 1);",
                      "x += (int) (9L % (a & 1));", "x += ((Main) things[a & 1]).value;",
                      "things[b & 3] = things[0];", "x += new int[b % 3].length;"});
      case 1:
        return method + 1 == methods
                   ? "x += table[a % 6];"s
                   : fmt::format("m{}(b >> 1, a + 1);", method + 1 + random() % (methods - method - 1));
      case 2: return fmt::format("for (int i{0} = 0; i{0} < 3; i{0}++) {{ a++; {1} }}", depth, inner());
      case 3: text = "try { " + inner(); return text + " } finally { " + inner() + " }";
      case 4: text = inner(); return text + inner();
      default:
        text = "try { " + inner() + " } catch (";
        text += oneOf({"NullPointerException", "IndexOutOfBoundsException", "ArithmeticException",
                       "ClassCastException", "NegativeArraySizeException", "RuntimeException"});
        text += fmt::format(" e{0}) {{ for (int k{0} = 0; k{0} < {1}; k{0}++) x++; ", depth,
                            1000 << random() % 4);
        return text + (random() % 3 == 0 ? inner() : "") + " }";
    }
  };
  GeneratedProgram program{fmt::format("f{}", seed)};
  program.source = fmt::format(R"(package {}; public class Main {{
    static int x;
    static final int[] table = new int[4];
    static final Main[] nodes = {{new Main(), null, new Main()}};
    static final Object[] things = {{nodes[0], "text"}};
    int value;
    Main next;
    void touch() {{ value++; }}
    public static void run(int a, int b) {{ try {{ m0(a, b); }} catch (RuntimeException e) {{ x = 0; }} }}
  )",
                               program.package);
  for (unsigned method = 0; method < methods; ++method)
    program.source += fmt::format("static void m{}(int a, int b) {{ {} }}\n", method, statement(method, 0));
  program.source += "}\n";
  return program;
}

GeneratedProgram generateFirmware(std::uint64_t seed) {
  return generateProgram(seed, Flavour::Firmware);
}

enum class Form { AsCompiled, Optimized };

std::vector<std::string> soundnessFailures(GeneratedProgram (*generate)(std::uint64_t),
                                           std::uint64_t firstSeed, std::uint64_t count, int machines,
                                           const std::string& falsehood = {}, Form form = Form::AsCompiled) {
  JavaSources sources;
  std::vector<std::string> packages;
  for (std::uint64_t seed = firstSeed; seed < firstSeed + count; ++seed) {
    const GeneratedProgram generated = generate(seed);
    sources[generated.fileName()] = generated.source;
    packages.push_back(generated.package);
  }
  const CompiledJava java = compileJava(sources);
  std::vector<std::string> failures;
  for (std::uint64_t i = 0; i < count; ++i) {
    Program program = preparedWithFacts(java.classes / packages[i], java.sources);
    try {
      if (form == Form::Optimized) {
        Diagnostics diagnostics;
        optimize(program, shippedTarget("jop"),
                 {.entries = {methodOf(program, packages[i] + ".Main.run").ref()}},
                 {.maxCodeSize = {2000, false}}, diagnostics);
      }
      const Method& entry = methodOf(program, packages[i] + ".Main.run");
      for (const std::string& failure :
           SoundnessTrial(firstSeed + i, falsehood).hold(program, entry, machines))
        failures.push_back(packages[i] + ": " + failure);
    } catch (const Error& error) {
      failures.push_back(packages[i] + ": " + error.what());
    }
  }
  return failures;
}

const auto hasNoFailures = Catch::Equals(std::vector<std::string>());

TEST_CASE("no run of a generated program exceeds its bound", "[soundness]") {
  CHECK_THAT(soundnessFailures(generateFirmware, 1, 8, 2), hasNoFailures);
  CHECK_THAT(soundnessFailures(generateCallPattern, 1, 24, 4), hasNoFailures);
  CHECK_THAT(soundnessFailures(generateCaughtFaults, 1, 24, 1), hasNoFailures);
  CHECK_THAT(soundnessFailures(generateCaughtFaults, 1, 24, 1, {}, Form::Optimized), hasNoFailures);
}

TEST_CASE("the trials catch a broken rule of the cache", "[soundness]") {
  // With the first, a return is a hit because its caller was used last. With the second, too much fits.
  const std::string falsehood = GENERATE("cache-policy=lru", "cache-blocks=32");
  const std::vector<std::string> failures = soundnessFailures(generateCallPattern, 1, 24, 1, falsehood);
  CHECK(std::ranges::any_of(failures, [](const std::string& failure) {
    return failure.find("its bound is") != std::string::npos && failure.find("fifo") != std::string::npos;
  }));
}

TEST_CASE("no run exceeds its bound in a long campaign", "[.][campaign][bounds]") {
  for (const auto generate : {generateCallPattern, generateCaughtFaults, generateFirmware}) {
    forEachCampaignBatch([&](std::uint64_t firstSeed, unsigned count) {
      CHECK_THAT(soundnessFailures(generate, firstSeed, count, 1), hasNoFailures);
      if (generate != generateCaughtFaults) return;
      CHECK_THAT(soundnessFailures(generate, firstSeed, count, 1, {}, Form::Optimized), hasNoFailures);
    });
  }
}

}  // namespace
}  // namespace jopt::test
