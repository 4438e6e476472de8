#include "wcet/ipet/entry_calls.h"

#include <algorithm>
#include <set>

#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

bool hasUnseenCallers(const CallGraph& calls, const Method& entry) {
  return !calls.usage().isClosed() || calls.callers(entry).empty();
}

/// What code that cannot be seen may use.
std::set<MachineOpcode> conceivableInvokes(const Program& program, const Method& entry, bool canBeExtended) {
  if (entry.isStatic()) return {machineOpcode(Opcode::invokestatic)};
  if (entry.isPrivate() || entry.isConstructor()) return {machineOpcode(Opcode::invokespecial)};
  std::set<MachineOpcode> invokes = {machineOpcode(Opcode::invokevirtual)};
  const Class& owner = *program.findClass(entry.owner);
  for (const Class* supertype : program.supertypesOf(owner)) {
    if (supertype->isInterface() && supertype->findMethod(entry.name, entry.descriptor) != nullptr) {
      invokes.insert(machineOpcode(Opcode::invokeinterface));
    }
  }
  if (canBeExtended && !owner.flags.has(Flag::Final)) invokes.insert(jop::invokeSuper);
  return invokes;
}

std::set<MachineOpcode> invokesOf(const TimedProgram& timed, const Method& entry) {
  const CallGraph& calls = timed.calls();
  std::set<MachineOpcode> invokes;
  if (hasUnseenCallers(calls, entry))
    invokes = conceivableInvokes(timed.program(), entry, !calls.usage().isClosed());
  for (const Method* caller : calls.callers(entry)) {
    for (const Instruction& instruction : caller->code->instructions) {
      if (std::ranges::count(calls.targets(caller->owner, instruction).methods, &entry) != 0) {
        invokes.insert(timed.links().opcodeOf(caller->owner, instruction));
      }
    }
  }
  return invokes;
}

std::uint64_t reloadAfter(const Target& target, const Method& entry, unsigned callerWords) {
  if (target.cache().policy == MethodCache::Policy::AlwaysHit) return 0;
  return returnMissCycles(target, typeOfDescriptor(signatureOf(entry.descriptor).result), callerWords);
}

}  // namespace

EntryCall dearestCallOf(const TimedProgram& timed, const MethodShape& entry) {
  EntryCall dearest;
  for (const MachineOpcode invoke : invokesOf(timed, entry.method)) {
    const std::optional<std::uint64_t> cycles = timed.target().cycles(invoke);
    if (!cycles) continue;
    dearest.cycles = std::max(dearest.cycles, *cycles);
    dearest.missCycles =
        std::max(dearest.missCycles, timed.target().missCycles(invoke, entry.linked.words()));
  }
  return dearest;
}

std::uint64_t callerReloadOf(const TimedProgram& timed, const MethodShape& entry) {
  const std::uint64_t known = knownCallerReloadOf(timed, entry);
  if (!hasUnseenCallers(timed.calls(), entry.method)) return known;
  const Target& target = timed.target();
  return std::max(known, reloadAfter(target, entry.method, (target.limits().methodBytes + 3) / 4));
}

std::uint64_t knownCallerReloadOf(const TimedProgram& timed, const MethodShape& entry) {
  std::uint64_t most = 0;
  for (const Method* caller : timed.calls().callers(entry.method))
    most = std::max(most, reloadAfter(timed.target(), entry.method, timed.links().linked(*caller).words()));
  return most;
}

}  // namespace jopt
