#include "optimizer/stack/stack_roots.h"

#include <algorithm>

#include "analysis/calls/caught_faults.h"
#include "analysis/calls/threads.h"
#include "analysis/reach/reachability.h"
#include "optimizer/stack/frame_use.h"
#include "targets/description/description.h"

namespace jopt {
namespace {

bool catchesFaults(const CallGraph& calls) {
  return std::ranges::any_of(calls.methods(), [&](const Method* method) {
    return !calls.semantics().isInRuntimePackage(method->owner) &&
           (faultsCaughtIn(*method->code) & fault::ofHardware) != 0;
  });
}

}  // namespace

StackRoots::StackRoots(const Context& context, StackDepth unseenWords) {
  for (const jopt::Root& root : context.calls.semantics().roots(context.program)) {
    if (context.target.description().image->boot.matches(root.method->ref())) boot_ = root.method;
  }
  if (!boot_) missingRuntimeWords = context.target.limits().stackWords / 4;
  addInterrupts(context);
  if (catchesFaults(context.calls)) addFaults(context);
  addBottoms(context, unseenWords);
}

void StackRoots::addInterrupts(const Context& context) {
  std::vector<const Method*> handlers;
  StackDepth dispatchWords = 0;
  for (const Thread& thread : findThreads(context.calls)) {
    if (!thread.body || thread.kind == Thread::Kind::Uncalled) continue;
    if (thread.body->isStatic()) {
      dispatchers_.insert(thread.body);
      dispatchWords =
          std::max<StackDepth>(dispatchWords, FrameUse(context, *thread.body, thread.body->code).words);
      continue;
    }
    bodies_.insert(thread.body);
    if (context.calls.semantics().isRuntimeClass(thread.body->owner)) runtimeBodies_.insert(thread.body);
    if (thread.kind == Thread::Kind::Interrupt) handlers.push_back(thread.body);
  }
  // The runtime's own handlers are never interrupted, so they share a layer.
  layers.emplace_back();
  const bool hasThreads = std::ranges::any_of(
      context.calls.methods(), [&](const Method* method) { return startsThreads(context, *method); });
  for (const Method* handler : handlers) {
    if (!runtimeBodies_.contains(handler)) {
      layers.push_back({{handler, dispatchWords}});
    } else if (!context.calls.semantics().keepsItsCode(context.program, *handler)) {
      layers.front().push_back({handler, dispatchWords});
    } else if (hasThreads) {
      // The scheduler, known by its moving the stack pointer, works above the copy of its frame that it
      // restores.
      layers.front().push_back({handler, dispatchWords + FrameUse(context, *handler, handler->code).words});
    }
  }
}

bool StackRoots::startsThreads(const Context& context, const Method& method) const {
  return &method != boot_ && !dispatchers_.contains(&method) && !bodies_.contains(&method) &&
         context.calls.semantics().isRuntimeClass(method.owner) &&
         std::ranges::any_of(context.calls.callees(method),
                             [&](const Method* callee) { return bodies_.contains(callee); });
}

void StackRoots::addFaults(const Context& context) {
  std::vector<Root>& layer = layers.emplace_back();
  for (const jopt::Root& root : context.calls.semantics().roots(context.program)) {
    if (!root.concurrent && root.method != boot_ && root.method->code) layer.push_back({root.method, 0});
  }
}

void StackRoots::addBottoms(const Context& context, StackDepth unseenWords) {
  const Reachability& reach = context.calls.reachability();
  const Usage& usage = reach.usage();
  const StackDepth ofUnseenInterrupts = reach.isOpen() && !usage.isSingleThreaded ? unseenWords : 0;
  for (const Method* method : context.calls.methods()) {
    const OutsideUser user = reach.outsideUserOf(*method);
    if (user == OutsideUser::Nobody || dispatchers_.contains(method)) continue;
    const bool isAtBoot = method->isClassInitialiser() || (method->isStatic() && method->name == "main");
    if (isAtBoot) calledAtBoot.push_back(method);
    // In a closed program with nothing kept, the one unseen caller is a missing runtime.
    const bool hasUnseenCaller =
        user == OutsideUser::Anyone
            ? reach.isOpen() || !usage.keepPatterns.empty()
            : !isAtBoot && !bodies_.contains(method) &&
                  (user == OutsideUser::Jdk || (std::ranges::count(usage.entries, method->ref()) != 0 &&
                                                context.calls.callers(*method).empty()));
    bottoms.push_back({method, hasUnseenCaller ? unseenWords : ofUnseenInterrupts});
  }
}

bool StackRoots::canCall(const Method& caller, const Instruction& call, const Method& callee) const {
  if (call.opcode != Opcode::invokeinterface) return true;
  // Only a core that boots gets one of the runtime's own objects to run.
  return !dispatchers_.contains(&caller) && (&caller == boot_ || !runtimeBodies_.contains(&callee));
}

}  // namespace jopt
