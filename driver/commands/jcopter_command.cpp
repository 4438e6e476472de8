#include <fmt/core.h>

#include "driver/application.h"
#include "driver/commands/commands.h"
#include "driver/legacy/legacy_options.h"
#include "support/error.h"
#include "wcet/wcet.h"

namespace jopt {
namespace {

/// Without --use-wca, JCopter asks neither that its target exists nor that it has a bound. Where it has, jopt
/// steers by that bound all the same, and where it has not, it keeps the method for a later `wca`.
std::vector<std::string> wordsForOptionalTarget(Invocation& invocation,
                                                const std::vector<std::string>& shared,
                                                const std::string& target) {
  Invocation trial(Arguments(shared, optimizeCommand().options, invocation.arguments().folder()),
                   invocation.console());
  Application application(trial);
  try {
    application.usage.entries = {application.method(target).ref()};
  } catch (const BadInput&) {
    return {};
  }
  const std::string name = fullName(application.usage.entries.front());
  try {
    application.prepare(trial.diagnostics());
    boundEntries(application.program, application.target, application.usage);
    return {"--entry=" + name};
  } catch (const NoBound&) {
    invocation.console().message("note",
                                 fmt::format("{} has no bound, so the average time is lowered", target));
    return {"--keep=" + name};
  }
}

void runJcopter(Invocation& invocation) {
  const Command optimize = optimizeCommand();
  const LegacyOptions legacy(invocation, optimize.options);
  const std::vector<std::string> shared = legacy.sharedWords();
  std::vector<std::string> words = shared;
  words.push_back("--output=" + legacy.value("classdir"));

  const std::string level = legacy.value("optimize");
  if (level.size() != 1 || level.find_first_of("s123") != 0) throw BadInput("-O takes s, 1, 2 or 3");
  if (legacy.has("max-code-size")) {
    words.push_back("--max-code-size=" + legacy.value("max-code-size"));
  } else if (level == "s" || level == "1") {
    words.emplace_back("--max-code-size=100%");
  }
  if (!legacy.flag("remove-unused-members")) words.emplace_back("--keep=**");
  for (const std::string& name : splitAt(legacy.value("exclude") + ',' + legacy.value("libraries"), ',')) {
    words.push_back("--no-optimize=" + patternOfLegacyName(name));
  }
  if (legacy.flag("use-wca")) {
    words.push_back("--entry=" + legacy.value("wca-target"));
  } else if (!legacy.passesOn("entry")) {
    for (std::string& word : wordsForOptionalTarget(invocation, shared, legacy.value("wca-target"))) {
      words.push_back(std::move(word));
    }
  }
  runInPlaceOf(invocation, optimize, words);
}

}  // namespace

Command jcopterCommand() {
  return {.name = "jcopter",
          .synopsis = "[@PROPERTIES] [OPTION]... MAIN-CLASS [ROOT-CLASS]...",
          .summary = "Optimize, with the command line of JOP's JCopter. The options of `optimize` work too.",
          .example = "jopt jcopter -c dist/classes.unopt --classdir dist/classes --sp src -O 2 app/Main",
          .run = runJcopter,
          .parsesItsOwnWords = true};
}

}  // namespace jopt
