#include <fmt/core.h>

#include "driver/application/application.h"
#include "driver/commands/commands.h"
#include "optimizer/checking/build_comparison.h"
#include "report/html/verdict_page.h"
#include "report/numbers.h"
#include "support/error.h"

namespace jopt {
namespace {

void runCompare(Invocation& invocation) {
  const std::span<const std::string> builds = invocation.arguments().operands();
  if (builds.size() != 2) throw BadInput("name two builds, each a jar, a folder of classes or a class file");
  Application before(invocation, builds.first(1));
  Application after(invocation, builds.last(1));
  before.prepare(invocation.diagnostics());
  after.prepare(invocation.diagnostics());

  const std::vector<MethodVerdict> verdicts =
      compareBuilds(before.program, after.program, before.target, before.usage);
  if (std::ranges::none_of(after.program.classes(),
                           [&](const auto& named) { return before.program.classes().contains(named.first); }))
    throw BadInput(fmt::format("{} and {} have no class in common", builds[0], builds[1]));
  const Setting setting = before.setting();
  if (invocation.wantsJson()) invocation.writeJson(verdictDocument(setting, verdicts));
  if (invocation.arguments().has("html")) invocation.writeTo("html", verdictPage(setting, verdicts));
  if (!invocation.outputs().takeStandardOutput()) invocation.print(verdictSummary(setting, verdicts));
  if (const std::size_t differing = countOf(verdicts, symbolic::Verdict::Differs); differing > 0)
    throw DemandNotMet(fmt::format("the builds differ in {}", counted(differing, "method")));
}

}  // namespace

Command compareCommand() {
  const Options own{
      {"entry", "METHOD", "Compare this method with all that it calls, and not each method by itself.", true},
      jsonOption,
      htmlOption};
  return {.name = "compare",
          .synopsis = "BEFORE AFTER [--entry METHOD]... [OPTION]...",
          .summary = "Prove that two builds do the same, or find an input on which they differ.",
          .example = "jopt compare app.jar fast.jar --main app.Main",
          .options = own + applicationOptions(),
          .run = runCompare};
}

}  // namespace jopt
