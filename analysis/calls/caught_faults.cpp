#include "analysis/calls/caught_faults.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ir/graph/closure.h"

namespace jopt {
namespace {

struct FaultClass {
  Faults faults;
  std::string_view name;
};

constexpr std::array<FaultClass, 6> thrownClasses{
    {{fault::null, "java/lang/NullPointerException"},
     {fault::index, "java/lang/ArrayIndexOutOfBoundsException"},
     {fault::divisor, "java/lang/ArithmeticException"},
     {fault::cast, "java/lang/ClassCastException"},
     {fault::negativeLength, "java/lang/NegativeArraySizeException"},
     {fault::unseen, ""}}};

/// Calls `visit` with the faults that the method catches at a call, and with each method that the call can
/// run.
void forEachGuardedCall(const CallGraph& calls, const Method& method, const auto& visit) {
  if (!method.code || method.code->handlers.empty()) return;
  for (InstructionIndex at = 0; at < method.code->instructions.size(); ++at) {
    const Faults caught = faultsCaughtAt(*method.code, at);
    if (caught == 0) continue;
    for (const Method* callee : calls.targets(method.owner, method.code->instructions[at]).methods)
      visit(caught, *callee);
  }
}

}  // namespace

std::set<Symbol> exceptionsOf(Faults faults) {
  std::set<Symbol> classes;
  for (const FaultClass& thrown : thrownClasses) {
    if ((faults & thrown.faults) != 0) classes.insert(thrown.name.empty() ? Symbol() : Symbol(thrown.name));
  }
  return classes;
}

/// Goes by names, since the classes may be missing.
Faults faultsCaughtBy(Symbol catchType) {
  if (catchType.empty()) return 0;
  Faults faults = fault::unseen;
  const bool catchesAll = catchType == "java/lang/Throwable" || catchType == "java/lang/Exception" ||
                          catchType == "java/lang/RuntimeException";
  for (const FaultClass& thrown : thrownClasses) {
    if (catchesAll || catchType == thrown.name) faults |= thrown.faults;
  }
  if (catchType == "java/lang/IndexOutOfBoundsException") faults |= fault::index;
  // Some versions of JOP's runtime throw this for every fault.
  if (catchType == "java/lang/IllegalMonitorStateException") faults |= fault::ofHardware;
  return faults;
}

Faults faultsCaughtIn(const Code& code) {
  Faults faults = 0;
  for (const ExceptionHandler& handler : code.handlers) faults |= faultsCaughtBy(handler.catchType);
  return faults;
}

Faults faultsCaughtAt(const Code& code, InstructionIndex instruction) {
  Faults faults = 0;
  for (const ExceptionHandler& handler : code.handlers) {
    if (instruction < handler.begin || instruction >= handler.end) continue;
    // A `finally` throws again, perhaps to a handler that does not cover this instruction.
    if (handler.catchType.empty()) return faultsCaughtIn(code);
    faults |= faultsCaughtBy(handler.catchType);
  }
  return faults;
}

HandlersAbove::HandlersAbove(const CallGraph& calls, const Method& method) {
  std::unordered_set<const Method*> above;
  for (const Method* caller : calls.callers(method))
    addClosure(above, *caller, [&](const Method& callee) { return calls.callers(callee); });
  if (std::ranges::all_of(above, [](const Method* caller) { return caller->code->handlers.empty(); })) return;

  std::unordered_map<const Method*, std::uint64_t> distances = {{&method, 0}};
  std::uint64_t farthest = 0;
  std::uint64_t rows = 0;
  bool isRecursive = false;
  for (const Method* caller : calls.methods()) {
    if (!above.contains(caller)) continue;
    std::uint64_t distance = 0;
    for (const Method* callee : calls.callees(*caller)) {
      if (const auto known = distances.find(callee); known != distances.end())
        distance = std::max(distance, known->second + 1);
    }
    distances[caller] = distance;
    rows = std::max<std::uint64_t>(rows, caller->code->handlers.size());
    isRecursive |= calls.isRecursive(*caller);
    forEachGuardedCall(calls, *caller, [&](Faults faults, const Method& callee) {
      if (&callee != &method && !above.contains(&callee)) return;
      caught |= faults;
      farthest = std::max(farthest, distance);
    });
  }
  if (caught == 0) return;
  frames = isRecursive ? std::nullopt : std::optional(farthest);
  tableRows = rows;
}

std::unordered_set<const Method*> methodsWithCaughtFaults(const CallGraph& calls, const Method& entry) {
  const auto callees = [&](const Method& caller) { return calls.callees(caller); };
  std::unordered_set<const Method*> below;
  addClosure(below, entry, callees);
  if ((HandlersAbove(calls, entry).caught & fault::ofHardware) != 0) return below;

  std::unordered_set<const Method*> guarded;
  for (const Method* method : below) {
    forEachGuardedCall(calls, *method, [&](Faults faults, const Method& callee) {
      if ((faults & fault::ofHardware) != 0) addClosure(guarded, callee, callees);
    });
  }
  for (const Method* method : below) {
    if (method->code && (faultsCaughtIn(*method->code) & fault::ofHardware) != 0) guarded.insert(method);
  }
  return guarded;
}

}  // namespace jopt
