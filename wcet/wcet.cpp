#include "wcet/wcet.h"

#include "analysis/cache/analyses.h"

#include <fmt/format.h>

#include <deque>

#include "support/error.h"
#include "wcet/ipet/entry_calls.h"
#include "wcet/ipet/whole_program.h"
#include "wcet/results/assumptions.h"
#include "wcet/results/method_timings.h"
#include "wcet/results/resources.h"
#include "wcet/single_entry.h"

namespace jopt {
namespace {

const Method& entryWithCode(const Program& program, const MemberRef& name) {
  const Method* entry = program.resolveMethod(name);
  if (entry == nullptr || !entry->code)
    throw NoBound(fmt::format("the entry {} has no code", fullName(name)));
  return *entry;
}

std::uint64_t boundFrom(const Ipet& ipet, const MethodShape& entry) {
  const std::string name = fullName(entry.method.ref());
  if (ipet.optimum().isZero()) throw BadInput(fmt::format("the flow facts leave no path through {}", name));
  const std::optional<std::uint64_t> bound = ipet.optimum().count();
  if (!bound) {
    throw NoBound(fmt::format("{}: the bound of {} is {} cycles, which is more than can be reported",
                              entry.placeOf(0), name, ipet.optimum().floor().text()));
  }
  return *bound;
}

EntryBound boundRoute(RouteBuilder& builder, const Route& root, const BoundOptions& options) {
  const TimedProgram& timed = builder.timed();
  const Target& target = timed.target();
  const std::vector<const Route*> routes = routesBelow(root);
  const Ipet ipet(target, root, Ipet::Measure::Cycles, dearestCallOf(timed, *root.shape));
  EntryBound result{root.shape->method.ref(), boundFrom(ipet, *root.shape),
                    callerReloadOf(timed, *root.shape), knownCallerReloadOf(timed, *root.shape),
                    stackWordsOf(target, routes)};
  addAssumptions(builder, routes, result);

  WorstPath path(ipet);
  if (options.path) {
    path.attributeCycles();
    result.path = callTreeOf(path);
    result.slack = result.bound - result.path.total.sum();
  }
  result.methods = methodTimingsOf(routes, path, options);
  if (options.locks) result.locks = lockTimingsOf(builder, routes);
  if (options.allocation) result.allocatedWords = allocatedWordsOf(target, routes);
  if (options.certificate) result.certificate = std::make_shared<const Certificate>(certify(ipet));
  return result;
}

}  // namespace

EntryBound boundEntry(const Target& target, const Analyses& analyses, const MemberRef& entry) {
  const CallGraph& calls = analyses.calls;
  TimedProgram timed(target, calls, analyses.effects, analyses.values);
  BoundFindings findings(calls);
  RouteBuilder builder(timed, entryWithCode(calls.program(), entry), findings);
  const Route* root = builder.buildEntry();
  findings.throwIfAny();
  return boundRoute(builder, *root, {});
}

std::vector<EntryBound> boundEntries(const Target& target, const Analyses& analyses,
                                     const BoundOptions& options) {
  const CallGraph& calls = analyses.calls;
  TimedProgram timed(target, calls, analyses.effects, analyses.values);
  BoundFindings findings(calls);
  std::deque<RouteBuilder> builders;
  std::vector<const Route*> roots;
  for (const MemberRef& entry : calls.usage().entries) {
    roots.push_back(
        builders.emplace_back(timed, entryWithCode(calls.program(), entry), findings).buildEntry());
  }
  findings.throwIfAny();

  std::vector<EntryBound> bounds;
  bounds.reserve(roots.size());
  for (std::size_t i = 0; i < roots.size(); ++i)
    bounds.push_back(boundRoute(builders[i], *roots[i], options));
  return bounds;
}

std::vector<EntryBound> boundEntries(const Program& program, const Target& target, const Usage& usage,
                                     const BoundOptions& options) {
  if (usage.entries.empty()) return {};
  return boundEntries(target, Analyses(program, target.semantics(), usage), options);
}

}  // namespace jopt
