#include "driver/commands/wcet_command.h"

#include <fmt/core.h>

#include "classfile/store.h"
#include "driver/application/reporter.h"
#include "driver/cli/help.h"
#include "driver/commands/commands.h"
#include "report/suggested_facts.h"
#include "support/file_ledger.h"
#include "support/files.h"
#include "wcet/certificates/certificate.h"

namespace jopt {
namespace {

/// A user fills in the suggestions where they are, and may then repeat the command.
void spareFilledInFacts(const std::filesystem::path& file) {
  const FileLedger::Scope notAnInput(nullptr);
  if (std::error_code absent;
      isStream(file) || !is_regular_file(file, absent) || !statesFacts(readTextFile(file)))
    return;
  throw BadInput(
      fmt::format("--suggest-facts would replace {}, which is filled in; name another file", file.string()));
}

}  // namespace

void runWcet(Invocation& invocation,
             const std::function<std::string(const Target&, const EntryBound&)>& prefaceFor) {
  const Arguments& arguments = invocation.arguments();
  arguments.require("entry");
  if (const auto file = arguments.path("suggest-facts")) spareFilledInFacts(*file);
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
    invocation.writeTo("certificate", certificateText(bounds, applicationWords(arguments), version()));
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
