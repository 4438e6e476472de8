#include "wcet/model/arc_walk.h"

#include <fmt/format.h>

#include <algorithm>

#include "classfile/model/descriptor.h"
#include "targets/description/description.h"
#include "wcet/cache/stated_misses.h"
#include "wcet/facts/formula.h"
#include "wcet/model/faults.h"
#include "wcet/model/interrupt_control.h"
#include "wcet/model/phases.h"
#include "wcet/model/remedies.h"

namespace jopt {
namespace {

std::optional<std::uint64_t> boundedLength(const ValueInfo& length) {
  if (length.range.high >= INT32_MAX) return std::nullopt;
  return std::max<std::int64_t>(length.range.high, 0);
}

bool isInvokeOnMachine(MachineOpcode opcode) {
  return isInvoke(static_cast<Opcode>(opcode)) || opcode == jop::invokeSuper;
}

/// That the runtime's handler of a software bytecode takes, and again for each of its steps.
unsigned statedLocksOf(Opcode opcode) {
  constexpr unsigned ofAllocation = 3;
  if (opcode == Opcode::new_ || allocatesArray(opcode)) return ofAllocation + 1;
  return opcode == Opcode::putfield || opcode == Opcode::putstatic || opcode == Opcode::aastore ||
                 opcode == Opcode::athrow
             ? 1
             : 0;
}

class ArcWalk {
 public:
  ArcWalk(RouteBuilder& builder, const PathContext& path)
      : builder_(builder),
        timed_(builder.timed()),
        target_(timed_.target()),
        contexts_(builder.contexts()),
        path_(path),
        shape_(timed_.shapeOf(contexts_.method(path.context))),
        isMet_(shape_.code.instructions.size()) {}

  WalkedArcs run();

 private:
  /// One way for a call to go: it comes back normally, or throws one of `thrown`.
  struct Alternative {
    std::optional<ArcCall> call;
    std::set<Symbol> thrown;
    bool endsJob = false;
  };

  void walkFrom(InstructionIndex begin);
  bool isRuledOut(InstructionIndex index) const;
  void noteCollection(InstructionIndex index);
  bool isFailure(const Instruction& instruction) const;
  bool endsArc(InstructionIndex index) const;
  void addCosts(InstructionIndex index, Arc& arc);
  std::optional<std::uint64_t> copyingCyclesOf(InstructionIndex index) const;
  Spending allocationBy(InstructionIndex index) const;
  InterruptControl controlAt(InstructionIndex index) const {
    return interruptControlAt(builder_, shape_, path_.context, index);
  }

  Faults caughtAt(InstructionIndex index) const { return path_.caught | faultsCaughtAt(shape_.code, index); }
  /// Those of the instruction that a handler would catch. The others are assumed away.
  Faults caughtFaultsOf(InstructionIndex index) const;
  std::set<Symbol> thrownBy(InstructionIndex index) const;
  Unwinding unwinding() const;
  void addFaults(const Arc& arc);
  std::optional<Alternative> statedFailure(InstructionIndex index, Faults faults, std::uint64_t cyclesBefore);

  std::vector<Alternative> alternativesOf(InstructionIndex index);
  void addCallee(InstructionIndex index, ContextId callee, std::vector<Alternative>& alternatives);
  bool isNeverCalled(InstructionIndex index, const Method& callee) const;
  void addResumptions(InstructionIndex index, const Walk& callee);
  void addCalleesWithoutCode(InstructionIndex index, std::vector<Alternative>& alternatives);
  std::vector<Alternative> statedAlternatives(InstructionIndex index, const StatedHandler& handler);
  std::uint64_t statedCycles(InstructionIndex index, Opcode opcode, const StatedHandler& handler);
  std::optional<std::uint64_t> stepsOf(InstructionIndex index, Opcode handled);

  void addOutcome(Arc arc, const Alternative& alternative);
  void addSuccessors(const Arc& arc);
  void addThrows(Arc arc, const std::set<Symbol>& thrown);
  /// The handlers that may catch the class, followed by noInstruction if it may get past them all.
  std::vector<InstructionIndex> catchersOf(InstructionIndex index, Symbol thrown) const;
  void addInner(Arc arc, InstructionIndex next);
  void meet(InstructionIndex next);

  ValueInfo operand(InstructionIndex index, unsigned position) const {
    return contexts_.operand(path_.context, index, position);
  }
  void obstruct(InstructionIndex index, std::string problem, std::string remedy) {
    walked_.obstacles.push_back({index, std::move(problem), std::move(remedy)});
  }

  RouteBuilder& builder_;
  TimedProgram& timed_;
  const Target& target_;
  const ContextValues& contexts_;
  const PathContext& path_;
  const MethodShape& shape_;
  std::vector<bool> isMet_;
  InstructionIndex begin_ = 0;  ///< Of the arc that is being walked.
  std::set<InstructionIndex> pending_;
  WalkedArcs walked_;
};

WalkedArcs ArcWalk::run() {
  addInner({}, 0);
  while (!pending_.empty()) walkFrom(pending_.extract(pending_.begin()).value());
  return std::move(walked_);
}

void ArcWalk::walkFrom(InstructionIndex begin) {
  begin_ = begin;
  Arc arc{begin, begin};
  do {
    noteCollection(arc.end);
    if (isRuledOut(arc.end)) return;
    addCosts(arc.end++, arc);
    addFaults(arc);
  } while (!endsArc(arc.last()));

  if (target_.arbiter().isShared()) {
    std::uint64_t worst = 0;
    for (std::uint64_t phase = 0; phase < target_.arbiter().period(); ++phase)
      worst = std::max(worst, cyclesFrom(target_, shape_, arc, phase));
    arc.cycles += worst;
    for (InstructionIndex at = arc.begin; at < arc.end; ++at)
      arc.cycles -= target_.cycles(shape_.opcode(at)).value_or(0);
  }
  for (const Alternative& alternative : alternativesOf(arc.last())) addOutcome(arc, alternative);
}

void ArcWalk::addOutcome(Arc arc, const Alternative& alternative) {
  arc.call = alternative.call;
  if (arc.call) arc.cycles += arc.call->statedCycles;
  if (arc.call && arc.call->cost != nullptr) arc.allocatedWords.reset();
  if (alternative.endsJob) {
    walked_.waiting.push_back(arc);
  } else if (!alternative.thrown.empty()) {
    addThrows(arc, alternative.thrown);
  } else if (shape_.instruction(arc.last()).opcode != Opcode::athrow) {
    addSuccessors(arc);
  } else {
    addThrows(arc, path_.inHandler ? thrownFor(timed_, path_.caught) : thrownBy(arc.last()));
  }
}

/// The classes of what an athrow throws, which is a NullPointerException in the place of null.
std::set<Symbol> ArcWalk::thrownBy(InstructionIndex index) const {
  std::set<Symbol> classes = exceptionsOf(caughtFaultsOf(index));
  classes.insert(operand(index, 0).exactClass);
  return classes;
}

Faults ArcWalk::caughtFaultsOf(InstructionIndex index) const {
  const Faults caught = caughtAt(index);
  return caught == 0 ? 0 : caught & faultsOf(builder_, shape_, path_, index);
}

Unwinding ArcWalk::unwinding() const {
  const Unwinding own = builder_.unwindingFrom(path_.context);
  const Unwinding above = path_.aboveFault.value_or(Unwinding());
  return {own.frames + above.frames, std::max(own.tableRows, above.tableRows)};
}

/// The ways on from the last instruction of the arc if it faults. A software bytecode fails in its handler.
void ArcWalk::addFaults(const Arc& arc) {
  const InstructionIndex index = arc.last();
  const Faults faults = target_.isSoftware(shape_.opcode(index)) ? 0 : caughtFaultsOf(index);
  if (faults == 0) return;
  const std::optional<ContextId> handler = builder_.faultContext();
  if (!handler) {
    if (const std::optional<Alternative> failure = statedFailure(index, faults, 0)) addOutcome(arc, *failure);
    return;
  }
  const FaultEntry entry(target_, shape_, index);
  Unwinding above = unwinding();
  above.frames += entry.lateFrames;
  const Walk* callee = builder_.walkCallee(
      {.context = *handler, .inHandler = true, .caught = faults, .aboveFault = above}, arc.last());
  // If the runtime throws nothing, it halts.
  if (callee == nullptr || callee->throwing == nullptr) return;
  walked_.calls.push_back({index, callee});
  const ArcCall call{.route = callee->throwing, .statedCycles = entry.cycles, .isOfFault = true};
  addOutcome(arc, {call, callee->arcs.thrown});
}

/// Where there is no code of the runtime to follow. `cyclesBefore` pass until the exception is there.
std::optional<ArcWalk::Alternative> ArcWalk::statedFailure(InstructionIndex index, Faults faults,
                                                           std::uint64_t cyclesBefore) {
  std::optional<ArcCall> call = statedUnwinding(target_, unwinding());
  if (!call) {
    obstruct(index, "a failure may be caught, and the target states no cost for athrow",
             "Put JOP's runtime among the inputs or the libraries.");
    return std::nullopt;
  }
  call->statedCycles +=
      cyclesBefore + ((faults & fault::ofHardware) != 0 ? FaultEntry(target_, shape_, index).cycles : 0);
  return Alternative{call, thrownFor(timed_, faults)};
}

bool ArcWalk::isRuledOut(InstructionIndex index) const {
  if (!contexts_.isReachable(path_.context, index)) return true;
  const Instruction& instruction = shape_.instruction(index);
  if (path_.inHandler && isFailure(instruction)) return true;
  if (builder_.role().isThread && instruction.opcode == Opcode::invokestatic &&
      instruction.member().owner == "java/lang/System" && instruction.member().name == "exit")
    return true;
  return std::ranges::any_of(shape_.code.facts.bounds, [&](const FlowBound& fact) {
    return fact.counts(FlowBound::Counted::Arrivals, index) && constantOf(fact.limit) == 0;
  });
}

/// Without the runtime, any allocation may start one.
void ArcWalk::noteCollection(InstructionIndex index) {
  const std::optional<CollectorContract>& collector = target_.description().collector;
  const Instruction& instruction = shape_.instruction(index);
  const bool starts = isInvoke(instruction.opcode)
                          ? path_.inHandler && collector && collector->start.matches(instruction.member())
                          : (instruction.opcode == Opcode::new_ || allocatesArray(instruction.opcode)) &&
                                contexts_.callees(path_.context, index).empty();
  if (starts && contexts_.isReachable(path_.context, index)) walked_.collections.push_back(index);
}

bool ArcWalk::isFailure(const Instruction& instruction) const {
  if (instruction.opcode != Opcode::athrow)
    return isInvoke(instruction.opcode) && timed_.isFailure(instruction.member());
  return path_.caught == 0;
}

/// A stretch with interrupts off starts and ends with an arc, so that it can be bounded on its own.
bool ArcWalk::endsArc(InstructionIndex index) const {
  const MachineOpcode opcode = shape_.opcode(index);
  return index + 1 == shape_.cfg.blocks()[shape_.cfg.blockOf(index)].end || isInvokeOnMachine(opcode) ||
         target_.isSoftware(opcode) || opcode == machineOpcode(Opcode::monitorexit) ||
         shape_.opcode(index + 1) == machineOpcode(Opcode::monitorenter) || controlAt(index).enables ||
         controlAt(index).unmasksTimer || controlAt(index + 1).startsStretch();
}

void ArcWalk::addCosts(InstructionIndex index, Arc& arc) {
  const MachineOpcode opcode = shape_.opcode(index);
  if (const std::optional<InstructionPrice> price = priceOf(target_, opcode, true)) {
    arc.cycles += price->cycles;
  } else if (const std::optional<std::uint64_t> cycles = copyingCyclesOf(index)) {
    arc.cycles += *cycles;
  } else {
    obstruct(index,
             fmt::format("{} has no bound on the target {}", machineOpcodeName(opcode), target_.name()),
             "Avoid the instruction, or give it a cost in the target's description.");
  }
  if (opcode == machineOpcode(Opcode::monitorenter)) arc.cycles += timed_.lockWait();
  if (opcode == jop::invokeAddress) {
    obstruct(index, "a method is called by its address", "Call it by its name.");
  }
  const Spending made = allocationBy(index);
  arc.allocatedWords =
      made.words && arc.allocatedWords ? std::optional(*made.words + *arc.allocatedWords) : std::nullopt;
  arc.allocatedObjects += made.objects;
  arc.yields += controlAt(index).yields ? 1 : 0;
}

/// Of an instruction that copies the stack, which cannot be more than all of it.
std::optional<std::uint64_t> ArcWalk::copyingCyclesOf(InstructionIndex index) const {
  const MachineOpcode opcode = shape_.opcode(index);
  const Timing* timing = target_.description().timings[opcode].get();
  if (timing == nullptr || (opcode != jop::saveStack && opcode != jop::restoreStack)) return std::nullopt;
  const std::int64_t most = target_.limits().stackWords + ImageFormat::stackRegisters + 1;
  const std::int64_t words =
      builder_.role().threadsPassed ? 0 : std::clamp<std::int64_t>(operand(index, 2).range.high, 0, most);
  return timing->dearest + timing->cyclesPerWord * words;
}

Spending ArcWalk::allocationBy(InstructionIndex index) const {
  constexpr int doubleCode = 7;
  constexpr int longCode = 11;
  const Instruction& instruction = shape_.instruction(index);
  if (instruction.opcode == Opcode::new_)
    return {.words = timed_.instanceWordsOf(instruction.className()), .objects = 1};

  int dimensions = 1;
  bool isWide = instruction.immediate == doubleCode || instruction.immediate == longCode;
  if (instruction.opcode == Opcode::multianewarray) {
    dimensions = instruction.immediate;
    isWide = wordsOf(typeOfDescriptor(Symbol(instruction.className().view().substr(dimensions)))) == 2;
  } else if (instruction.opcode != Opcode::newarray && instruction.opcode != Opcode::anewarray) {
    return {};
  }
  std::uint64_t objects = 0;
  std::uint64_t words = 0;
  std::uint64_t elements = 1;
  for (int dimension = 0; dimension < dimensions; ++dimension) {
    const std::optional<std::uint64_t> length = boundedLength(operand(index, dimension));
    if (!length || elements > UINT32_MAX) return {.words = std::nullopt};
    objects += elements;
    elements *= *length;
    words += elements;
  }
  return {.words = isWide ? words + elements : words, .objects = objects};
}

std::vector<ArcWalk::Alternative> ArcWalk::alternativesOf(InstructionIndex index) {
  const MachineOpcode opcode = shape_.opcode(index);
  const bool isSoftware = target_.isSoftware(opcode);
  if (!isSoftware && !isInvokeOnMachine(opcode)) return {{}};

  std::vector<Alternative> alternatives;
  for (const ContextId callee : contexts_.callees(path_.context, index))
    addCallee(index, callee, alternatives);
  if (!isSoftware) {
    if (!contexts_.hasAllCallees(path_.context, index)) addCalleesWithoutCode(index, alternatives);
  } else if (contexts_.callees(path_.context, index).empty()) {
    if (const StatedHandler* handler = target_.statedHandler(opcode))
      return statedAlternatives(index, *handler);
    obstruct(
        index,
        fmt::format("{} runs in software, and the target states no cost for it", machineOpcodeName(opcode)),
        "Put JOP's runtime among the inputs or the libraries.");
    return {{}};
  }
  return alternatives;
}

void ArcWalk::addCallee(InstructionIndex index, ContextId callee, std::vector<Alternative>& alternatives) {
  const Method& method = contexts_.method(callee);
  if (isNeverCalled(index, method)) return;
  const bool isSoftware = target_.isSoftware(shape_.opcode(index));
  PathContext next{callee, path_.inHandler || isSoftware,
                   isSoftware ? caughtFaultsOf(index) : caughtAt(index)};
  if (!isSoftware) next.aboveFault = path_.aboveFault;
  if (next.inHandler) {
    const Opcode handled = timed_.bytecodeHandledBy(method);
    next.steps = stepsOf(index, handled);
    if (handled == Opcode::athrow) next.tableRows = unwinding().tableRows;
  }
  if (&method == builder_.role().body) next.steps = builder_.role().threadsPassed;
  if (timed_.calls().isRecursive(method)) {
    next.depths = path_.depths;
    const std::optional<RecursionBound>& bound = method.code->facts.recursion;
    if (bound && ++next.depths[timed_.shapeOf(method).id] > bound->maxActivations) return;
  }

  const Walk* walk = builder_.walkCallee(next, index);
  walked_.calls.push_back({index, walk});
  if (walk == nullptr) {
    walked_.obstacles.push_back(recursionWithoutBound(shape_, index, method));
    alternatives.emplace_back();
    return;
  }
  if (!walk->arcs.endless.empty()) walked_.endless.insert(begin_);
  if (walk->returning != nullptr) {
    const Type result = typeOfDescriptor(signatureOf(method.descriptor).result);
    alternatives.push_back({ArcCall{.route = walk->returning, .result = result}});
  }
  if (walk->throwing != nullptr) alternatives.push_back({ArcCall{walk->throwing}, walk->arcs.thrown});
  for (const Route* route : walk->waiting)
    alternatives.push_back({.call = ArcCall{.route = route, .comesBack = false}, .endsJob = true});
  if (walk->afterWaiting) addResumptions(index, *walk);
}

/// The runtime calls the body of a thread only on that thread's own stack.
bool ArcWalk::isNeverCalled(InstructionIndex index, const Method& callee) const {
  const std::optional<ThreadContract>& threads = target_.description().threads;
  if (threads && shape_.method.owner == threads->owner && callee.name == "run") return true;
  const Method* body = builder_.role().body;
  return body != nullptr && &callee != body &&
         timed_.calls().semantics().isInRuntimePackage(shape_.method.owner) &&
         std::ranges::any_of(contexts_.callees(path_.context, index),
                             [&](ContextId other) { return &contexts_.method(other) == body; });
}

/// A job that starts in the callee goes on after the call, or in a handler around it.
void ArcWalk::addResumptions(InstructionIndex index, const Walk& callee) {
  std::set<InstructionIndex> places;
  if (!callee.arcs.returning.empty()) places.insert(index + 1);
  for (const Symbol type : callee.arcs.thrown) {
    for (const InstructionIndex catcher : catchersOf(index, type)) {
      places.insert(catcher);
      if (catcher == noInstruction) walked_.thrown.insert(type);
    }
  }
  const Spending& spent = *callee.afterWaiting;
  const std::uint64_t reload = returnMissCycles(target_, Type::Void, shape_.linked.words());
  for (const InstructionIndex next : places) {
    walked_.resuming.push_back({.begin = index,
                                .end = index,
                                .next = next,
                                .cycles = spent.cycles + reload,
                                .allocatedWords = spent.words,
                                .allocatedObjects = spent.objects,
                                .yields = spent.yields});
    if (next != noInstruction) meet(next);
  }
}

void ArcWalk::addCalleesWithoutCode(InstructionIndex index, std::vector<Alternative>& alternatives) {
  const Instruction& instruction = shape_.instruction(index);
  const CallTargets& targets = timed_.calls().targets(shape_.method.owner, instruction);
  std::vector<const Method*> unseen;
  std::ranges::copy_if(targets.methods, std::back_inserter(unseen),
                       [](const Method* method) { return !method->code; });
  if (!targets.complete && !targets.lacksOnlyOverrides && unseen.empty()) {
    const Method* named = timed_.program().resolveMethod(instruction.member());
    const bool isExact = instruction.opcode != Opcode::invokestatic && !operand(index, 0).exactClass.empty();
    if (isExact && !alternatives.empty()) return;
    if (named == nullptr || named->code || timed_.statedCostOf(*named) == nullptr) {
      obstruct(index,
               fmt::format("the call of {} may run code that is not among the inputs",
                           fullName(instruction.member())),
               named == nullptr ? "Add its class to the inputs or to a --library."
                                : "Add the classes that implement it, and name the main class with --main.");
      alternatives.emplace_back();
      return;
    }
    unseen.push_back(named);
  }

  for (const Method* method : unseen) {
    if (const StatedCost* cost = timed_.statedCostOf(*method)) {
      const Type result = typeOfDescriptor(signatureOf(method->descriptor).result);
      alternatives.push_back({ArcCall{.cost = cost, .statedCycles = cost->cycles, .result = result}});
      std::optional<Alternative> failure = (caughtAt(index) & fault::unseen) != 0
                                               ? statedFailure(index, fault::unseen, cost->cycles)
                                               : std::nullopt;
      if (failure) alternatives.emplace_back(*std::move(failure)).call->cost = cost;
      continue;
    }
    walked_.obstacles.push_back(calleeWithoutCode(index, *method));
    alternatives.emplace_back();
  }
}

std::vector<ArcWalk::Alternative> ArcWalk::statedAlternatives(InstructionIndex index,
                                                              const StatedHandler& handler) {
  const Opcode opcode = shape_.instruction(index).opcode;
  // Its result stays Void, since no other return hides less of a miss.
  const ArcCall call{.handler = &handler, .statedCycles = statedCycles(index, opcode, handler)};
  const Faults faults = caughtFaultsOf(index);
  if (faults == 0) return {{call}};
  const std::optional<Alternative> failure = statedFailure(
      index, faults, call.statedCycles + statedMissCycles(target_, shape_.opcode(index), handler));
  if (!failure) return {{call}};
  return {{call}, *failure};
}

std::uint64_t ArcWalk::statedCycles(InstructionIndex index, Opcode opcode, const StatedHandler& handler) {
  const std::uint64_t waits = statedLocksOf(opcode) == 0 ? 0 : statedLocksOf(opcode) * timed_.lockWait();
  if (handler.cyclesPerStep == 0) return handler.cycles + waits;
  std::optional<std::uint64_t> steps = stepsOf(index, opcode);
  if (opcode == Opcode::athrow) steps = (*steps + 1) * (1 + unwinding().tableRows);
  if (!steps) {
    obstruct(index, fmt::format("the time of {} depends on a value without a bound", nameOf(opcode)),
             "State a range for it, as in `// @WCA argument n in 0..100`.");
  }
  return handler.cycles + waits + (handler.cyclesPerStep + waits) * steps.value_or(0);
}

std::optional<std::uint64_t> ArcWalk::stepsOf(InstructionIndex index, Opcode handled) {
  const Instruction& instruction = shape_.instruction(index);
  const bool isBytecode = instruction.opcode == handled;
  if (handled == Opcode::checkcast || handled == Opcode::instanceof) {
    return timed_.superclassesOf(isBytecode ? operand(index, 0).exactClass : Symbol());
  }
  if (handled == Opcode::athrow) {
    const auto isCaughtHere = [&](Symbol thrown) {
      return catchersOf(index, thrown).back() != noInstruction;
    };
    return isBytecode && std::ranges::all_of(thrownBy(index), isCaughtHere) ? 0 : unwinding().frames;
  }
  if (isBytecode && handled == Opcode::lookupswitch) return instruction.cases().size();
  return isBytecode && handled == Opcode::multianewarray ? boundedLength(operand(index, 0)) : std::nullopt;
}

void ArcWalk::addSuccessors(const Arc& arc) {
  const Opcode opcode = shape_.instruction(arc.last()).opcode;
  const Cfg::Block& block = shape_.cfg.blocks()[shape_.cfg.blockOf(arc.begin)];
  if (isReturn(opcode)) {
    walked_.returning.push_back(arc);
  } else if (arc.end != block.end) {
    addInner(arc, arc.end);
  } else {
    const bool branches = isConditionalBranch(opcode) || isSwitch(opcode);
    for (const Vertex successor : block.successors) {
      const InstructionIndex next = shape_.cfg.blocks()[successor].begin;
      if (!branches || contexts_.isFeasible(path_.context, arc.last(), next)) addInner(arc, next);
    }
  }
}

void ArcWalk::addThrows(Arc arc, const std::set<Symbol>& thrown) {
  std::set<InstructionIndex> catchers;
  for (const Symbol type : thrown) {
    for (const InstructionIndex catcher : catchersOf(arc.last(), type)) {
      catchers.insert(catcher);
      if (catcher == noInstruction) walked_.thrown.insert(type);
    }
  }
  for (const InstructionIndex catcher : catchers) {
    // The handler of athrow returns the exception, straight into the method that catches it.
    if (arc.call) arc.call->result = Type::Reference;
    if (arc.call) arc.call->comesBack = catcher != noInstruction;
    if (catcher == noInstruction) {
      walked_.throwing.push_back(arc);
    } else {
      addInner(arc, catcher);
    }
  }
}

std::vector<InstructionIndex> ArcWalk::catchersOf(InstructionIndex index, Symbol thrown) const {
  const Program& program = timed_.program();
  std::vector<InstructionIndex> catchers;
  for (const ExceptionHandler& handler : shape_.code.handlers) {
    if (index < handler.begin || index >= handler.end) continue;
    const bool isSure = handler.catchType.empty() || handler.catchType == "java/lang/Throwable" ||
                        (!thrown.empty() && program.isSubtype(thrown, handler.catchType));
    if (isSure || thrown.empty() || !program.hasWholeHierarchy(thrown)) catchers.push_back(handler.handler);
    if (isSure) return catchers;
  }
  catchers.push_back(noInstruction);
  return catchers;
}

void ArcWalk::addInner(Arc arc, InstructionIndex next) {
  arc.next = next;
  walked_.inner.push_back(arc);
  meet(next);
}

void ArcWalk::meet(InstructionIndex next) {
  if (!isMet_[next]) pending_.insert(next);
  isMet_[next] = true;
}

}  // namespace

WalkedArcs walkArcs(RouteBuilder& builder, const PathContext& path) {
  return ArcWalk(builder, path).run();
}

}  // namespace jopt
