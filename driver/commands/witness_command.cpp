#include <fmt/format.h>

#include "driver/application/simulated_program.h"
#include "driver/commands/commands.h"
#include "report/html/witness_page.h"
#include "support/error.h"
#include "wcet/wcet.h"

namespace jopt {
namespace {

void runWitness(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  arguments.require("entry");
  arguments.require("output");
  const SimulatedProgram simulated(invocation);
  const Application& application = simulated.application;
  WitnessOptions options{.setUp = simulated.setUp,
                         .onProgress = std::bind_front(&Console::showProgress, &invocation.console())};
  options.seed = arguments.number("seed").value_or(options.seed);
  options.budget =
      std::clamp<std::uint64_t>(arguments.number("budget").value_or(options.budget), 1000, UINT64_MAX / 1000);

  // The set-up needs no bound, so it is only kept.
  Usage usage = application.usage;
  if (simulated.setUp != nullptr) usage.keepPatterns.push_back(displayName(simulated.setUp->ref()));
  const Analyses analyses(application.program, application.target.semantics(), usage);
  const std::vector<EntryBound> bounds = boundEntries(application.target, analyses, {.path = true});
  const Witness witness =
      findWitness(simulated.link(invocation.diagnostics()), application.target, analyses, bounds, options);

  const Setting setting = application.setting();
  invocation.writeTo("output", inputsText(setting, witness.inputs));
  if (invocation.wantsJson()) invocation.writeJson(witnessJson(setting, bounds, witness));
  if (arguments.has("html")) invocation.writeTo("html", witnessPage(setting, bounds, witness));
  for (const std::string& finding : witness.findings)
    invocation.diagnostics().warn("an input breaks a flow fact: " + finding);
  invocation.flushWarnings();
  invocation.print(witnessSummary(setting, bounds, witness));
  std::vector<std::string> excesses;
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    const std::uint64_t cycles = witness.entries[i].measured.maxCoveredCycles;
    if (cycles > bounds[i].bound)
      excesses.push_back(fmt::format("{} takes {} cycles on these inputs, and its bound is {}",
                                     setting.nameOf(bounds[i].method), cycles, bounds[i].bound));
  }
  if (witness.endless)
    excesses.push_back(fmt::format("on these inputs, {} has not returned after twice its bound",
                                   setting.nameOf(*witness.endless)));
  if (!excesses.empty()) throw DemandNotMet(fmt::to_string(fmt::join(excesses, "\n")));
}

}  // namespace

Command witnessCommand() {
  return {.name = "witness",
          .synopsis = "INPUT... --entry METHOD... -o FILE.inputs [OPTION]...",
          .summary = "Search for the inputs on which the entries take longest.",
          .example = "jopt witness app.jar --entry app.Control.step --source-path src -o worst.inputs",
          .options = Options{{"output", "FILE", "The inputs that were found, for `jopt run --inputs`.", false,
                              'o', Writes::Report},
                             entryOption,
                             setupOption,
                             {"seed", "N", "Of the search; 1 by default."},
                             {"budget", "N", "The most instructions to simulate; 300000000 by default."},
                             jsonOption,
                             htmlOption} +
                     applicationOptions(),
          .run = runWitness};
}

}  // namespace jopt
