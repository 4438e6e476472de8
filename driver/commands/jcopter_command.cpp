#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "driver/application/application.h"
#include "driver/application/program_output.h"
#include "driver/commands/commands.h"
#include "driver/legacy/first_look.h"
#include "driver/legacy/legacy_names.h"
#include "driver/legacy/legacy_options.h"
#include "support/error.h"
#include "wcet/wcet.h"

namespace jopt {
namespace {

using JcopterWords = std::vector<std::string>;

JcopterWords wordsForLevel(const LegacyOptions& legacy) {
  const std::string level = legacy.value("optimize");
  if (level.size() != 1 || level.find_first_of("s123") != 0) throw BadInput("-O takes s, 1, 2 or 3");
  const bool mayGrow = level == "2" || level == "3";
  JcopterWords words;
  if (legacy.has("max-code-size")) {
    words.push_back("--max-code-size=" + legacy.value("max-code-size"));
  } else if (!mayGrow) {
    words.emplace_back("--max-code-size=100%");
  }
  // Below level 2, the simple inliner is JCopter's only one. It removes nothing unless it cleans the pool
  // too.
  if (!mayGrow && !legacy.flag("simple-inliner")) words.emplace_back("--disable=inline");
  if (!legacy.flag("remove-unused-members") || !legacy.flag("cleanup-cp")) words.emplace_back("--keep=**");
  return words;
}

JcopterWords wordsForExclusions(const LegacyOptions& legacy, FirstLook& look) {
  std::vector<std::string> names = legacy.list("exclude");
  std::ranges::move(legacy.list("ignore"), std::back_inserter(names));
  if (!legacy.flag("inline-libs")) std::ranges::move(legacy.list("libraries"), std::back_inserter(names));
  JcopterWords words;
  if (names.empty()) return words;
  for (const std::string& pattern : patternsOfLegacyNames(look.application().program, names)) {
    words.push_back("--no-optimize=" + pattern);
  }
  return words;
}

/// WCA's name for the target serves too, so that a later `wca` with the same options finds its method.
std::vector<std::string> jcopterTargets(const LegacyOptions& legacy) {
  if (!legacy.has("target-method")) return legacy.list("wca-target");
  std::vector<std::string> targets =
      legacy.has("wca-target") ? legacy.list("wca-target") : std::vector<std::string>();
  targets.push_back(legacy.value("target-method"));
  return targets;
}

std::vector<MemberRef> existingTargets(const LegacyOptions& legacy, const Application& application,
                                       Console& console) {
  std::vector<MemberRef> targets;
  for (const std::string& typed : jcopterTargets(legacy)) {
    try {
      targets.push_back(application.method(typed).ref());
    } catch (const BadInput& error) {
      if (legacy.has("wca-target") || legacy.has("target-method")) {
        console.message("warning", fmt::format("the target {} is ignored: {}", typed, error.what()));
      }
    }
  }
  return targets;
}

/// Without --use-wca, JCopter asks neither that its target exists nor that it has a bound. Where it has, jopt
/// steers by that bound all the same, and where it has not, it keeps the method for a later `wca`.
JcopterWords wordsForTargets(const LegacyOptions& legacy, FirstLook& look) {
  JcopterWords words;
  const auto add = [&](std::string_view option, const std::string& target) {
    words.push_back(fmt::format("--{}={}", option, target));
    if (legacy.flag("exclude-wca-targets")) words.push_back("--no-optimize=" + target);
  };
  Application& application = look.application();
  Console& console = look.invocation().console();
  if (legacy.flag("use-wca")) {
    for (const std::string& typed : jcopterTargets(legacy))
      add("entry", fullName(application.method(typed).ref()));
    return words;
  }
  if (legacy.passesOn("entry") && !legacy.has("wca-target") && !legacy.has("target-method")) return words;
  const std::vector<MemberRef> targets = application.usage.entries =
      existingTargets(legacy, application, console);
  if (targets.empty()) return words;
  std::string_view option = "entry";
  try {
    application.prepare(look.invocation().diagnostics());
    boundEntries(application.program, application.target, application.usage);
  } catch (const NoBound&) {
    console.message("note", fmt::format("{} has no bound, so the average time is lowered",
                                        fmt::join(jcopterTargets(legacy), " or ")));
    option = "keep";
  }
  for (const MemberRef& target : targets) add(option, fullName(target));
  return words;
}

JcopterWords wordsForFiles(const LegacyOptions& legacy) {
  JcopterWords words = legacy.sharedWords();
  words.push_back("--output=" + legacy.value("classdir"));
  return words;
}

NativeLine lineForOptimize(Invocation& invocation) {
  const Options options = optimizeCommand().options;
  return {options, wordsForFiles(LegacyOptions(invocation, LegacyTool::Jcopter, options))};
}

JcopterWords wordsForOptimize(Invocation& invocation, const Options& options) {
  const LegacyOptions legacy(invocation, LegacyTool::Jcopter, options);
  JcopterWords words = wordsForFiles(legacy);
  const auto append = [&](const JcopterWords& more) { words.insert(words.end(), more.begin(), more.end()); };
  append(wordsForLevel(legacy));

  // A deadline needs its entry, which is yet to be found.
  JcopterWords known = words;
  std::erase_if(known, [](const std::string& word) { return word.starts_with("--deadline="); });
  FirstLook look(invocation, options, known);
  ProgramOutput::named(look.invocation());  // So that an earlier output is not read.
  append(wordsForExclusions(legacy, look));
  append(look.hardwareWords(legacy));
  append(wordsForTargets(legacy, look));
  return words;
}

void runJcopter(Invocation& invocation) {
  const Command optimize = optimizeCommand();
  runInPlaceOf(invocation, optimize, wordsForOptimize(invocation, optimize.options));
}

}  // namespace

Command jcopterCommand() {
  return {.name = "jcopter",
          .synopsis = "[@PROPERTIES] [OPTION]... MAIN-CLASS [ROOT-CLASS]...",
          .summary = "Optimize, with the command line of JOP's JCopter. The options of `optimize` work too.",
          .example = "jopt jcopter -c dist/classes.unopt --classdir dist/classes --sp src -O 2 app/Main",
          .run = runJcopter,
          .translate = lineForOptimize};
}

}  // namespace jopt
