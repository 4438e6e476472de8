#include "driver/commands/wcet_command.h"

#include "classfile/store.h"
#include "driver/application/reporter.h"
#include "driver/commands/commands.h"
#include "report/suggested_facts.h"
#include "wcet/certificates/certificate.h"

namespace jopt {

void runWcet(Invocation& invocation,
             const std::function<std::string(const Target&, const EntryBound&)>& prefaceFor) {
  const Arguments& arguments = invocation.arguments();
  arguments.require("entry");
  Application application(invocation);
  const bool wasRewritten = application.prepare(invocation.diagnostics());
  Reporter reporter(invocation, application, "wcet");

  BoundOptions detail = reporter.detail();
  detail.certificate = arguments.has("certificate") || arguments.has("lp");
  const auto suggest = [&](std::span<const UnboundedGroup> groups) {
    if (arguments.has("suggest-facts"))
      invocation.writeTo("suggest-facts", suggestedFacts(groups, application.program, reporter.profile()));
  };
  std::vector<EntryBound> bounds;
  try {
    bounds = boundEntries(application.program, application.target, application.usage, detail);
  } catch (const PlacesWithoutBound& places) {
    suggest(places.groups());
    if (arguments.has("suggest-facts")) invocation.outputs().deliverReports();
    throw;
  }
  suggest({});

  for (EntryBound& bound : bounds) {
    if (wasRewritten)
      bound.assumptions.emplace_back("The classes are prepared as `jopt link` or WCETPreprocess does it.");
  }

  const std::string preface = prefaceFor ? prefaceFor(application.target, bounds.front()) : "";
  reporter.report({.bounds = bounds, .codeSize = writtenCodeSize(application.program)}, preface, "");
  if (arguments.has("certificate")) {
    invocation.writeTo("certificate", certificateText(bounds, applicationWords(arguments)));
  }
  if (arguments.has("lp")) invocation.writeTo("lp", linearProgramText(bounds));
}

Command wcetCommand() {
  return {
      .name = "wcet",
      .synopsis = "INPUT... --entry METHOD... [OPTION]...",
      .summary = "Bound the worst-case execution time of each entry.",
      .example = "jopt wcet app.jar --entry app.Control.step --source-path src --deadline 200us",
      .options = Options{entryOption,
                         fileOption("certificate", Writes::Product,
                                    "Write a proof of the bounds, for `jopt check`."),
                         fileOption("suggest-facts", Writes::Report,
                                    "Write a flow-fact file to fill in, for the places without a bound."),
                         fileOption("lp", Writes::Product, "Write the linear program, for other solvers.")} +
                 Reporter::options() + applicationOptions(),
      .run = [](Invocation& invocation) { runWcet(invocation, nullptr); }};
}

}  // namespace jopt
