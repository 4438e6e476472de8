#include "wcet/contention.h"

#include <fmt/core.h>

#include "analysis/calls/method_starts.h"
#include "analysis/calls/threads.h"
#include "analysis/reach/reachability.h"
#include "support/error.h"
#include "targets/description/description.h"
#include "wcet/ipet/ipet.h"
#include "wcet/model/running_code.h"

namespace jopt {
namespace {

struct LockedSections {
  std::uint64_t longest = 0;  ///< Without the wait for its own lock.
  bool nest = false;
  bool nestBeyondRuntime = false;
};

bool takesLock(const Method& method) {
  return std::ranges::count(method.code->instructions, Opcode::monitorenter, &Instruction::opcode) != 0;
}

std::vector<const Method*> rootsOfCores(const CallGraph& calls) {
  std::vector<const Method*> roots;
  if (const Method* main = MethodStarts(calls).main()) roots.push_back(main);
  for (const Thread& thread : findThreads(calls)) {
    // The runtime's own bodies lead to those of the application, or take no lock.
    // In an open program, a library has many bodies that nothing starts.
    const bool isIdle = thread.body != nullptr && calls.reachability().isOpen() &&
                        !calls.program().classes().contains(thread.body->owner);
    if (thread.body != nullptr && !isIdle &&
        (!calls.semantics().isRuntimeClass(thread.body->owner) ||
         thread.body->owner.view().starts_with("joprt/")))
      roots.push_back(thread.body);
    if (thread.kind != Thread::Kind::Unseen && (thread.kind != Thread::Kind::Main || !roots.empty()))
      continue;
    std::ranges::copy_if(thread.methods, std::back_inserter(roots), [&](const Method* method) {
      return calls.program().classes().contains(method->owner) &&
             !calls.semantics().isInRuntimePackage(method->owner) && takesLock(*method);
    });
  }
  return roots;
}

void noteNesting(const CallGraph& calls, const Route& section, LockedSections& sections) {
  for (const Route* route : routesBelow(section)) {
    for (const Arc& arc : route->arcs) {
      const bool locks = !arc.isStart() &&
                         route->shape->opcode(arc.begin) == machineOpcode(Opcode::monitorenter) &&
                         (route != &section || arc.begin != section.arcs.front().next);
      sections.nest |= locks || (arc.call && arc.call->handler != nullptr);
      sections.nestBeyondRuntime |= locks && !calls.semantics().isRuntimeClass(route->shape->method.owner);
    }
  }
}

LockedSections sectionsWith(const Target& target, const Analyses& analyses, std::uint64_t wait) {
  TimedProgram timed(target, analyses.calls, analyses.effects, analyses.values, [wait] { return wait; });
  BoundFindings findings(analyses.calls);
  StackChains stacks(timed, 0);
  LockedSections sections;
  // Code that cannot be seen takes the runtime's lock, for at most the time of an allocation.
  constexpr MachineOpcode allocation = machineOpcode(Opcode::newarray);
  if (const StatedHandler* stated =
          analyses.calls.reachability().isOpen() ? target.statedHandler(allocation) : nullptr)
    sections.longest = stated->cycles;
  for (const Method* root : rootsOfCores(analyses.calls)) {
    RouteBuilder builder(timed, *root, findings, spendingOf, {.isThread = true});
    builder.walkEntry();
    for (const auto& [walk, start, route] : RunningCode(builder, stacks).stretches()) {
      if (walk->shape->opcode(start) != machineOpcode(Opcode::monitorenter)) continue;
      if (route == nullptr) {
        throw NoBound(fmt::format(
            "{}: this lock may be held beyond its method, so another core's wait for it has no bound",
            walk->shape->placeOf(start)));
      }
      builder.diagnose(*route);
      findings.throwIfAny();
      sections.longest = std::max(sections.longest, spendingOf(target, *route).cycles - wait);
      noteNesting(analyses.calls, *route, sections);
    }
  }
  return sections;
}

}  // namespace

/// The lock unit has a lock for each object, so the holder of one may itself wait for another. Such a chain
/// has each core once, and ends at the runtime's lock. Without the unit there is only one lock.
std::uint64_t longestLockWait(const Target& target, const Analyses& analyses) {
  const CallGraph& calls = analyses.calls;
  const auto starts = [&](const Method* method) {
    return target.description().runtime.startsCores(method->ref());
  };
  const bool hasRivals = calls.reachability().isOpen() ? !calls.usage().isSingleThreaded
                                                       : std::ranges::any_of(calls.methods(), starts);
  if (!target.arbiter().isShared() || !hasRivals) return 0;
  const std::uint64_t others = target.arbiter().cores - 1;
  const LockedSections sections = sectionsWith(target, analyses, 0);
  const bool chains = sections.nest && target.description().image->hasLockUnit;
  std::uint64_t wait = others * sections.longest;
  for (std::uint64_t link = 1;
       chains && link < (sections.nestBeyondRuntime ? others : std::min<std::uint64_t>(others, 2)); ++link) {
    if (wait > INT32_MAX)
      throw NoBound("locks nest so deeply that the wait for one is too long to be bounded");
    wait = others * sectionsWith(target, analyses, wait).longest;
  }
  return wait;
}

}  // namespace jopt
