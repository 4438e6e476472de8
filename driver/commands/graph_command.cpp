#include <fmt/core.h>

#include "driver/application/application.h"
#include "driver/cli/quantities.h"
#include "driver/commands/commands.h"
#include "report/call_graph_dot.h"
#include "report/observed_calls.h"
#include "support/error.h"

namespace jopt {
namespace {

GraphStyle graphStyleOf(const Arguments& arguments) {
  GraphStyle style;
  const std::string_view measure = arguments.choice("color", {"cycles", "calls", "allocation"});
  if (measure == "calls") style.measure = GraphStyle::Measure::Calls;
  if (measure == "allocation") style.measure = GraphStyle::Measure::AllocatedWords;
  style.edgeForEachSite = arguments.has("call-sites");
  if (const auto percentage = parsePercentage(arguments.value("threshold").value_or(""))) {
    style.thresholdHundredthsOfPercent = *percentage;
  } else {
    style.threshold = arguments.number("threshold").value_or(0);
  }
  return style;
}

std::vector<CallTree> observedTrees(const Profile& profile, const Application& application) {
  std::vector<CallTree> trees;
  for (const MemberRef& entry : application.usage.entries) {
    trees.push_back({observedCalls(profile, application.program, application.target, entry)});
    if (trees.back().root.calls == 0)
      throw BadInput(fmt::format("the profile has no call of {}", displayName(entry)));
  }
  if (!trees.empty()) return trees;
  for (PathNode& root : observedRoots(profile, application.program, application.target))
    trees.push_back({std::move(root)});
  return trees;
}

std::vector<CallTree> worstCaseTrees(const Application& application) {
  std::vector<CallTree> trees;
  for (EntryBound& entry : boundEntries(application.program, application.target, application.usage,
                                        {.path = true, .allocation = true})) {
    trees.push_back({std::move(entry.path), entry.slack});
  }
  return trees;
}

void runGraph(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  arguments.require("output");
  if (!arguments.has("profile")) arguments.require("entry");
  const GraphStyle style = graphStyleOf(arguments);
  Application application(invocation);
  application.prepare(invocation.diagnostics());
  const std::optional<Profile> profile = loadProfile(invocation, application.program);
  const std::vector<CallTree> trees =
      profile ? observedTrees(*profile, application) : worstCaseTrees(application);
  invocation.writeTo("output", callGraphDot(application.setting(), trees, style));
}

}  // namespace

Command graphCommand() {
  const Options own{
      {"output", "GRAPH.dot", "For Graphviz; - is standard output.", false, 'o', Writes::Product},
      entryOption,
      profileOption,
      {"color", "cycles|calls|allocation",
       "The cost that colours and prunes the graph. The default is cycles."},
      {"threshold", "N|N%",
       "Prune leaves that cost no more than this, or than this share of the costliest node."},
      {"call-sites", "", "Draw an edge for each call site, and not one for each callee."},
  };
  return {
      .name = "graph",
      .synopsis = "INPUT... --entry METHOD [--profile FILE] -o GRAPH.dot [OPTION]...",
      .summary = "Draw the call graph of the worst-case path, or of a profile.",
      .example = "jopt graph app.jar --entry app.Control.step --source-path src --threshold 2% -o calls.dot",
      .options = own + applicationOptions(),
      .run = runGraph};
}

}  // namespace jopt
