#include "schedule/tasks/thread_registry.h"

#include "classfile/model/descriptor.h"

namespace jopt {

void ThreadRegistry::entered(const MachineState& machine, const ActiveCall& call) {
  if (hasStarted_ || machine.context() != 0) return;
  Frame& frame = frames_.emplace_back(Frame{call.method, call.callSite});
  if (call.method == nullptr) return;
  const Description& description = target_.description();
  mission_.collectsConcurrently |=
      description.collector && description.collector->concurrent.matches(call.method->ref());
  if (const auto thread = description.threads->place.matches(call.method->ref()) ? threadOf(machine.local(0))
                                                                                 : std::nullopt) {
    mission_.threads[*thread].core = machine.local(1);
    ++mission_.placements;
  }
  if (!call.method->isConstructor()) return;
  frame.references.push_back(machine.local(0));
  unsigned slot = 1;
  for (const Symbol parameter : signatureOf(call.method->descriptor).parameters) {
    if (typeOfDescriptor(parameter) == Type::Reference) frame.references.push_back(machine.local(slot));
    slot += wordsOf(typeOfDescriptor(parameter));
  }
  if (description.threads->isConstructor(*call.method) && machine.local(1) != 0) addThread(machine);
}

void ThreadRegistry::left(const MachineState& machine, const ActiveCall& call, const Departure& /*how*/) {
  if (hasStarted_ || machine.context() != 0 || frames_.empty()) return;
  frames_.pop_back();
  if (call.method == nullptr || !target_.description().threads->start.matches(call.method->ref())) return;
  hasStarted_ = true;
  mission_.firstRelease = machine.timerCycle();
  mission_.setUp = machine.clock();
  mission_.stackOfSetUp = machine.stackPeak();
}

bool ThreadRegistry::isInApplication() const {
  const Method* running = frames_.empty() ? nullptr : frames_.back().method;
  return running != nullptr && !target_.semantics().isRuntimeClass(running->owner);
}

std::optional<std::size_t> ThreadRegistry::threadOf(Word object) const {
  const auto found = threads_.find(object);
  return found == threads_.end() ? std::nullopt : std::optional(found->second);
}

/// Null unless the class has it with code.
const Method* ThreadRegistry::methodOf(Symbol className, Symbol name) const {
  const Method* method =
      className.empty() ? nullptr : program_.resolveMethod({className, name, Symbol("()V")});
  return method != nullptr && method->code && !method->isStatic() ? method : nullptr;
}

const Method* ThreadRegistry::bodyOf(Symbol className) const {
  for (const Symbol name : target_.description().threads->bodies) {
    const Method* body = methodOf(className, name);
    if (body != nullptr && !target_.semantics().isInRuntimePackage(body->owner)) return body;
  }
  return nullptr;
}

void ThreadRegistry::addThread(const MachineState& machine) {
  const ThreadContract& contract = *target_.description().threads;
  const Word object = machine.local(1);
  const auto cyclesAt = [&](unsigned slot) {
    return target_.clocks().cyclesOfMicroseconds(std::max(machine.local(slot), 0));
  };
  Task task{.priority = machine.local(2),
            .period = cyclesAt(3),
            .offset = cyclesAt(4),
            .className = machine.classOf(object)};
  task.urgency = *task.priority + (machine.local(3) != 0 ? contract.periodicPriority : 0);
  task.method = task.root = methodOf(task.className, Symbol("run"));
  const bool isEvent = program_.isSubtype(task.className, contract.eventClass);
  task.kind = isEvent ? Task::Kind::Event : task.period != 0 ? Task::Kind::Periodic : Task::Kind::Background;
  if (const Method* body = isEvent ? bodyOf(task.className) : nullptr) task.method = body;

  const auto outermost = std::ranges::find_if(frames_, [&](const Frame& frame) {
    return !frame.references.empty() && frame.references[0] == object;
  });
  if (outermost != frames_.end() && outermost != frames_.begin()) {
    const Frame& maker = *std::prev(outermost);
    std::tie(task.maker, task.constructorCall) = std::pair(maker.method, outermost->callSite);
    // A thread that is given a Runnable is named for that, unless it only captures it.
    for (const Word argument : std::span(outermost->references).subspan(1)) {
      const Method* run = methodOf(machine.classOf(argument), Symbol("run"));
      const bool takesRunnable =
          outermost->method->descriptor.view().find("Ljava/lang/Runnable;") != std::string_view::npos;
      if (run != nullptr && takesRunnable && !isEvent) task.method = run;
    }
    const bool isByRuntime =
        !maker.references.empty() && target_.semantics().isInRuntimePackage(task.className);
    const Method* handler = isByRuntime && target_.semantics().isInRuntimePackage(maker.method->owner)
                                ? bodyOf(machine.classOf(maker.references[0]))
                                : nullptr;
    if (handler != nullptr) std::tie(task.method, task.isWrapped) = std::pair(handler, true);
  }
  threads_[object] = threads_[machine.local(0)] = mission_.threads.size();
  mission_.threads.push_back(task);
}

}  // namespace jopt
