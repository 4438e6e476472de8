#include "tests/support/generator/trial_options.h"

#include <fmt/core.h>

#include "optimizer/candidates/candidate.h"
#include "support/files.h"
#include "tests/support/generator/dice.h"

namespace jopt::test {
namespace {

using Words = std::vector<std::string>;

class OptionWriter {
 public:
  OptionWriter(const GeneratedProgram& program, std::uint64_t seed, const TrialFolders& folders)
      : program_(program), main_(program.package + ".Main"), folders_(folders), dice_(seed) {}

  TrialOptions write(Flavour flavour) && {
    options_.output = folders_.scratch / (dice_.percent(50) ? "fast.jar" : "fast");
    options_.optimize = {"optimize", folders_.input, "-o", options_.output, "--json", "-"};
    add({"--jobs", dice_.percent(90) ? "1" : "2", "--max-code-size",
         dice_.among<std::string>({"100%", "110%", "300%", "300%"})});
    if (flavour == Flavour::Jvm) addForJvm();
    if (flavour == Flavour::Firmware) addForFirmware();
    if (flavour == Flavour::System) addForSystem();
    if (flavour != Flavour::Jvm) addBoard();
    maybe(28, {"--disable", "inline"});
    if (flavour != Flavour::System) maybe(30, {"--keep", main_ + ".m*"});
    maybe(20, {"--disable", std::string(candidateKinds()[dice_.below(candidateKinds().size())].name)});
    maybe(8, {"--no-optimize", main_ + ".probe"});
    maybe(8, {"--volatile", main_ + ".s"});
    maybe(8, {"--verify-passes"});
    maybe(8, {"--enable-assertions"});
    maybe(4, {"--explain", main_ + ".probe", "--depfile", folders_.scratch / "fast.d"});
    maybe(4, {"--html", folders_.scratch / "report.html"});
    add(options_.program);
    return std::move(options_);
  }

 private:
  void add(const Words& words) {
    options_.optimize.insert(options_.optimize.end(), words.begin(), words.end());
  }
  bool maybe(unsigned percent, const Words& words) {
    const bool isTaken = dice_.percent(percent);
    if (isTaken) add(words);
    return isTaken;
  }

  void addForJvm() {
    options_.program = {"--target", "jvm"};
    add({"--keep", main_ + ".probe"});
    maybe(75, {"--main", main_});
    maybe(50, {"--keep", main_ + ".run"});
  }

  void addForFirmware() {
    if (!maybe(75, {"--main", main_})) maybe(50, {"--single-thread", "--stack-reserve", "0"});
    if (dice_.percent(10)) {
      options_.preparations.push_back(
          {"run", folders_.input, "--main", main_, "--write-profile", folders_.scratch / "profile"});
      add({"--profile", folders_.scratch / "profile"});
    }
    options_.hasEntry = program_.hasBound;
    if (!options_.hasEntry) return add({"--keep", main_ + ".probe"});
    const Words bounded{"--source-path", folders_.sources, "--entry", main_ + ".probe"};
    add(bounded);
    add({"--objective", dice_.percent(20) ? "average" : "worst"});
    maybe(50, {"--entry", main_ + ".run"});
    maybe(5, {"--deadline", "100000000000"});
    if (maybe(5, {"--flow-facts", folders_.scratch / "facts"}))
      writeFileAtomically(folders_.scratch / "facts",
                          main_ + ".run: argument $arg0 in -2147483648..2147483647\n");
    if (maybe(5, {"--baseline", folders_.scratch / "baseline.json", "--tolerance", "10000%"})) {
      Words& command = options_.preparations.emplace_back(bounded);
      command.insert(command.begin(), {"wcet", folders_.input, "--json", folders_.scratch / "baseline.json"});
    }
  }

  void addForSystem() {
    if (!maybe(50, {folders_.runtime / "com", folders_.runtime / "java"}))
      options_.program = {"--library", folders_.runtime};
    options_.program.insert(options_.program.end(), {"--main", main_});
    maybe(50, {"--entry", main_ + ".isLocked", "--source-path", folders_.sources});
    maybe(20, {"--max-image-size", "200000"});
  }

  void addBoard() {
    if (dice_.percent(75)) return;
    options_.program.insert(
        options_.program.end(),
        {"--set", dice_.among<std::string>({"read-wait=3", "write-wait=6", "cache-blocks=2",
                                            "cache-policy=lru", "cache-policy=none", "hardware-locks=no"})});
  }

  const GeneratedProgram& program_;
  const std::string main_;
  const TrialFolders& folders_;
  Dice dice_;
  TrialOptions options_;
};

}  // namespace

TrialOptions drawOptions(const GeneratedProgram& program, std::uint64_t seed, Flavour flavour,
                         const TrialFolders& folders) {
  return OptionWriter(program, seed, folders).write(flavour);
}

}  // namespace jopt::test
