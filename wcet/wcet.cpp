#include "wcet/wcet.h"

#include "analysis/cache/analyses.h"

#include <fmt/format.h>

#include <deque>

#include "analysis/calls/method_starts.h"
#include "analysis/calls/threads.h"
#include "support/error.h"
#include "wcet/contention.h"
#include "wcet/ipet/entry_calls.h"
#include "wcet/ipet/whole_program.h"
#include "wcet/model/stack_chains.h"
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

EntryBound boundRoutes(RouteBuilder& builder, std::vector<const Route*> roots, const BoundOptions& options) {
  TimedProgram& timed = builder.timed();
  const Target& target = timed.target();
  const MethodShape& shape = *builder.entry().shape;
  std::deque<Ipet> solved;
  Spending counts;
  for (const Route* root : roots) {
    solved.emplace_back(target, *root, Ipet::Measure::Cycles, dearestCallOf(timed, shape));
    if (options.allocation) counts.raiseTo(countsOf(target, *root));
  }
  const Ipet& ipet = *std::ranges::max_element(
      solved, [](const Ipet& a, const Ipet& b) { return a.optimum() < b.optimum(); });
  std::ranges::copy(builder.partsOfJobs(), std::back_inserter(roots));
  const std::vector<const Route*> routes = routesBelow(roots);
  StackChains stack(timed, 0);
  EntryBound result{.method = shape.method.ref(),
                    .bound = boundFrom(ipet, shape),
                    .entryCall = ipet.entryCall().cycles,
                    .callerReload = callerReloadOf(timed, shape),
                    .knownCallerReload = knownCallerReloadOf(timed, shape),
                    .stackWords = stack.below(builder.entry()).words,
                    .stack = stack.above(shape.method) + stack.below(builder.entry()),
                    .collection = mayCollect(builder, routes) ? timed.collectionCycles() : 0,
                    .isOfJob = builder.hasJobs()};
  addAssumptions(builder, routes, result);

  WorstPath path(ipet);
  if (options.path) {
    path.attributeCycles();
    result.path = callTreeOf(path);
    result.slack = result.bound - result.path.total.sum();
  }
  result.methods = methodTimingsOf(routes, path, options);
  if (options.rivalPaths) findLeadsOfLoops(ipet, result.methods);
  if (options.locks) result.locks = lockTimingsOf(builder, routes);
  if (options.allocation) result.allocatedWords = counts.words;
  if (options.certificate) result.certificate = std::make_shared<const Certificate>(certify(ipet));
  return result;
}

}  // namespace

EntryBound boundEntry(const Target& target, const Analyses& analyses, const MemberRef& entry) {
  const CallGraph& calls = analyses.calls;
  TimedProgram timed(target, calls, analyses.effects, analyses.values,
                     [&target, &analyses] { return longestLockWait(target, analyses); });
  BoundFindings findings(calls);
  RouteBuilder builder(timed, entryWithCode(calls.program(), entry), findings, spendingOf);
  const std::vector<const Route*> roots = builder.buildEntry();
  findings.throwIfAny();
  return boundRoutes(builder, roots, {});
}

std::vector<EntryBound> boundEntries(const Target& target, const Analyses& analyses,
                                     const BoundOptions& options) {
  const CallGraph& calls = analyses.calls;
  TimedProgram timed(target, calls, analyses.effects, analyses.values,
                     [&target, &analyses] { return longestLockWait(target, analyses); });
  BoundFindings findings(calls);
  std::deque<RouteBuilder> builders;
  std::vector<std::vector<const Route*>> roots;
  for (const MemberRef& entry : calls.usage().entries) {
    roots.push_back(builders.emplace_back(timed, entryWithCode(calls.program(), entry), findings, spendingOf)
                        .buildEntry());
  }
  findings.throwIfAny();

  std::vector<EntryBound> bounds;
  bounds.reserve(roots.size());
  for (std::size_t i = 0; i < roots.size(); ++i)
    bounds.push_back(boundRoutes(builders[i], roots[i], options));
  return bounds;
}

std::vector<EntryBound> boundEntries(const Program& program, const Target& target, const Usage& usage,
                                     const BoundOptions& options) {
  if (usage.entries.empty()) return {};
  return boundEntries(target, Analyses(program, target.semantics(), usage), options);
}

std::map<MemberRef, StackChain> deepestChains(const Program& program, const Target& target,
                                              const Usage& usage) {
  const Analyses analyses(program, target.semantics(), usage);
  TimedProgram timed(target, analyses.calls, analyses.effects, analyses.values, [] { return 0; });
  BoundFindings unasked(analyses.calls);
  std::map<MemberRef, StackChain> chains;
  for (const Thread& thread : findThreads(analyses.calls)) {
    const Method* root = thread.kind == Thread::Kind::Main      ? MethodStarts(analyses.calls).main()
                         : thread.kind == Thread::Kind::Started ? thread.body
                                                                : nullptr;
    if (root == nullptr || target.semantics().isRuntimeClass(root->owner)) continue;
    try {
      RouteBuilder builder(timed, *root, unasked, spendingOf, {.isThread = true});
      StackChains stack(timed, 0);
      chains[root->ref()] = stack.above(*root) + stack.below(builder.walkEntry());
    } catch (const NoBound&) {
      continue;  // A stated recursion is too deep to be unrolled.
    }
  }
  return chains;
}

}  // namespace jopt
