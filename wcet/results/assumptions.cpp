#include "wcet/results/assumptions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/calls/method_starts.h"
#include "analysis/reach/reachability.h"
#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

class AssumptionList {
 public:
  explicit AssumptionList(const TimedProgram& timed) : timed_(timed) {}

  void addRoute(const Route& route) {
    for (const Arc& arc : route.arcs) {
      if (arc.call) addCall(*route.shape, arc);
      if (const LoopId loop = route.loopClosedBy(arc); loop != noLoop) addFact(route.limitOf(loop)->source);
    }
    for (const FlowLimit& limit : route.limits) {
      const bool isTotal = limit.scope != route.shape->loopStartedBy(limit.instructions[0]);
      if (isTotal || limit.counted != FlowLimit::Counted::BackEdges) addFact(limit.source);
    }
    const FlowFacts& facts = route.shape->code.facts;
    const Class& owner = *timed_.program().findClass(route.shape->method.owner);
    if (owner.isFromJdk && owner.name != objectClassName() && !timed_.calls().semantics().runsOnJdk())
      standIns_.insert(displayName(owner.name));
    if (facts.recursion) addFact(facts.recursion->source);
    for (const ReadRange& fact : facts.reads) addFact(fact.range.source);
    for (const ReceiverFact& fact : facts.receivers) addFact(fact.receivers.source);
    for (const ArgumentRange& fact : timed_.program().memberFacts().arguments) {
      if (fact.method == route.shape->method.ref()) addFact(fact.range.source);
    }
  }

  std::vector<std::string> sentences(const RouteBuilder& builder) {
    for (const FieldRange& fact : timed_.program().memberFacts().fields) addFact(fact.range.source);
    std::vector<std::string> list = {
        "No interrupt, other thread or other core delays the entry.",
        (builder.caughtAnywhere() & fault::ofHardware) == 0
            ? "No instruction faults: no null reference, index out of bounds, zero divisor or stack overflow."
            : "No instruction faults unless a handler catches that, and the stack does not overflow."};
    const auto catches = [&](Faults faults) { return (builder.caughtAnywhere() & faults) != 0; };
    const auto addIf = [&](bool holds, std::string sentence) {
      if (holds) list.push_back(std::move(sentence));
    };
    if (timed_.target().arbiter().isShared())
      list.front() =
          "No interrupt or other thread delays the entry, and code outside the inputs takes no lock but the "
          "runtime's.";
    addIf(allocates_,
          catches(fault::negativeLength)
              ? "No garbage collection starts, and no length is negative unless a handler catches that."
              : "Each allocation succeeds: no length is negative, and no garbage collection starts.");
    addIf(casts_, catches(fault::cast) ? "No cast fails unless a handler catches that." : "No cast fails.");
    addIf(!builder.entry().arcs.throwing.empty(),
          "An exception that leaves the entry is timed until it has left.");
    addIf(builder.hasJobs(),
          "The bound is for one job, from one wait for a release to the next, unless it ends the program.");
    addIf(!timed_.calls().usage().isClosed(),
          "Without --main, other code uses only what is public or protected.");
    const MethodStarts starts(timed_.calls());
    const Method& entry = builder.contexts().method(0);
    addIf(!starts.startsUnseen(entry) && &entry != starts.main(),
          "The entry is called only as this program calls it: after the initialisers and the set-up before "
          "each call.");
    addIf(timed_.calls().usage().isSingleThreaded,
          "As --single-thread promises, no code outside the inputs runs while the entry does.");
    addIf(hasOpenClasses_,
          "No class outside the inputs overrides a method that the entry calls, or is cast or tested.");
    addIf(!statedBytecodes_.empty(),
          fmt::format("The runtime is not among the inputs, so the target's stated costs stand in for {}.",
                      fmt::join(statedBytecodes_, ", ")));
    addIf(!standIns_.empty(),
          fmt::format("The runtime is not among the inputs, so jopt's own code stands in for that of {}.",
                      fmt::join(standIns_, ", ")));
    addIf(!statedMethods_.empty(),
          fmt::format(
              "These methods keep to their stated costs, throw only what a handler catches, and are not "
              "in the bound on the stack: {}.",
              fmt::join(statedMethods_, ", ")));
    addIf(!facts_.empty(), fmt::format("The flow facts at {} hold.", listOfSources(facts_)));
    return list;
  }

  const std::set<FactSource>& sources() const { return sources_; }

 private:
  void addFact(const FactSource& source) {
    if (source.derived) return;
    facts_.insert(source);
    sources_.insert(source);
  }

  void addCall(const MethodShape& shape, const Arc& arc) {
    const Instruction& instruction = shape.instruction(arc.last());
    const Opcode opcode = instruction.opcode;
    allocates_ =
        allocates_ || isBetween(opcode, Opcode::new_, Opcode::anewarray) || opcode == Opcode::multianewarray;
    casts_ = casts_ || opcode == Opcode::checkcast;
    if (isInvoke(opcode)) {
      hasOpenClasses_ =
          hasOpenClasses_ || timed_.calls().targets(shape.method.owner, instruction).lacksOnlyOverrides;
    } else if (opcode == Opcode::checkcast || opcode == Opcode::instanceof) {
      hasOpenClasses_ = hasOpenClasses_ || timed_.calls().reachability().isOpen();
    }
    if (arc.call->handler != nullptr) {
      statedBytecodes_.insert(machineOpcodeName(shape.opcode(arc.last())));
    }
    if (const StatedCost* cost = arc.call->cost) {
      statedMethods_.insert(fmt::format("{} ({})", displayName(cost->method), cost->source.place()));
      sources_.insert(cost->source);
    }
  }

  const TimedProgram& timed_;
  bool allocates_ = false;
  bool casts_ = false;
  bool hasOpenClasses_ = false;
  std::set<std::string_view> statedBytecodes_;
  std::set<std::string> statedMethods_;
  std::set<std::string> standIns_;
  std::set<FactSource> facts_;
  std::set<FactSource> sources_;  ///< With those of stated costs.
};

}  // namespace

std::string listOfSources(const std::set<FactSource>& sources) {
  std::string text;
  Symbol file;
  for (const FactSource& source : sources) {
    const bool isSameFile = !text.empty() && source.file == file;
    text += isSameFile ? fmt::format(", {}", source.line) : (text.empty() ? "" : "; ") + source.place();
    file = source.file;
  }
  return text;
}

void addAssumptions(const RouteBuilder& builder, std::span<const Route* const> routes, EntryBound& bound) {
  AssumptionList list(builder.timed());
  for (const Route* route : routes) list.addRoute(*route);
  bound.assumptions = list.sentences(builder);
  bound.facts = list.sources();
}

}  // namespace jopt
