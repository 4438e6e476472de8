#include "wcet/checks/frame_checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "classfile/model/descriptor.h"
#include "wcet/facts/formula.h"

namespace jopt {
namespace {

std::vector<StatedRange> statedRangesOfRead(const Program& program, const Instruction& instruction) {
  std::vector<StatedRange> ranges;
  if (instruction.opcode != Opcode::getfield && instruction.opcode != Opcode::getstatic) return ranges;
  for (const FieldRange& fact : program.memberFacts().fields) {
    const Field* field =
        fact.field.name == instruction.member().name ? program.resolveField(instruction.member()) : nullptr;
    if (field != nullptr && field->ref() == fact.field) ranges.push_back(fact.range);
  }
  return ranges;
}

std::int64_t longFromWords(Word high, Word low) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(high) << 32U | static_cast<std::uint32_t>(low));
}

/// Empty for the length of null.
std::optional<std::int64_t> argumentInRun(const MachineState& machine, const Method& method,
                                          std::size_t position, bool ofLength) {
  const std::vector<Symbol>& parameters = signatureOf(method.descriptor).parameters;
  unsigned slot = method.isStatic() ? 0 : 1;
  const std::size_t declared = position - slot;
  if (declared >= parameters.size()) return std::nullopt;
  for (std::size_t before = 0; before < declared; ++before)
    slot += wordsOf(typeOfDescriptor(parameters[before]));
  if (ofLength) return machine.arrayLength(machine.local(slot));
  if (parameters[declared] == "J") return longFromWords(machine.local(slot), machine.local(slot + 1));
  return machine.local(slot);
}

Range rangeInRun(const CheckedMethod& checked, const MachineState& machine, const FormulaStep& step) {
  using enum FormulaStep::Kind;
  if (step.namesArgument()) {
    const auto value = argumentInRun(machine, checked.method, step.value, step.kind == ArgumentLength);
    return value ? Range{*value, *value} : Range();
  }
  for (const FieldRange& fact : checked.members.fields) {
    if (fact.field == step.field && fact.range.ofLength == (step.kind == FieldLength)) {
      return {fact.range.low, fact.range.high};
    }
  }
  return {};
}

/// What the bounds made of a formula, which may name fields that a run cannot look at.
std::optional<std::int64_t> countUsedByBounds(std::span<const EntryBound> bounds, const Method& method,
                                              const FlowBound& fact) {
  if (fact.counted != FlowBound::Counted::BackEdges || fact.places.size() != 1 || plainCountOf(fact.limit))
    return std::nullopt;
  std::optional<std::int64_t> most;
  for (const EntryBound& bound : bounds) {
    const auto timing = std::ranges::find(bound.methods, method.ref(), &MethodTiming::method);
    if (timing == bound.methods.end()) continue;
    const auto loop = std::ranges::find(timing->loops, fact.places[0], &LoopTiming::header);
    if (loop == timing->loops.end() || loop->source != fact.source || loop->waitingCycles)
      return std::nullopt;
    most = std::max<std::int64_t>(most.value_or(0), loop->maxBackEdges);
  }
  return most;
}

}  // namespace

void BrokenFacts::note(const FactSource& source, const char* what, std::int64_t seen, std::int64_t limit) {
  const Breach breach{
      seen, limit,
      static_cast<std::uint64_t>(std::max(seen, limit)) - static_cast<std::uint64_t>(std::min(seen, limit))};
  Breach& worst = breaches_.try_emplace({source.file, source.line, what}, breach).first->second;
  if (breach.excess > worst.excess) worst = breach;
}

std::vector<std::string> BrokenFacts::lines() const {
  std::vector<std::string> lines;
  for (const auto& [fact, breach] : breaches_) {
    const auto& [file, line, what] = fact;
    lines.push_back(fmt::format("{}:{}: {}", file.view(), line,
                                fmt::format(fmt::runtime(what), breach.seen, breach.limit)));
  }
  for (const auto& [source, className] : receivers_)
    lines.push_back(fmt::format("{}: the receiver was a {}, which the fact does not name", source.place(),
                                displayName(className)));
  return lines;
}

bool CheckedMethod::hasFacts(const Program& program, const Method& method) {
  const auto readsStatedField = [&](const Instruction& instruction) {
    return !statedRangesOfRead(program, instruction).empty();
  };
  return method.code->facts != FlowFacts() ||
         std::ranges::count(program.memberFacts().arguments, method.ref(), &ArgumentRange::method) != 0 ||
         std::ranges::any_of(method.code->instructions, readsStatedField);
}

CheckedMethod::CheckedMethod(const Program& program, const Method& checked,
                             std::span<const EntryBound> bounds, const Clocks& clocks)
    : method(checked),
      members(program.memberFacts()),
      cfg(*checked.code),
      loops(cfg.graph()),
      mayCount(checked.code->instructions.size()) {
  const FlowFacts& facts = method.code->facts;
  for (const FlowBound& fact : facts.bounds) {
    counters.push_back(fact);
    if (const std::optional<std::int64_t> used = countUsedByBounds(bounds, method, fact))
      counters.emplace_back(fact).limit = constantFormula(*used);
  }
  for (const auto& [header, time] : facts.loopTimes)
    waits.push_back({header, static_cast<std::int64_t>(time.cycles(clocks)), time.source});
  for (const Cfg::Block& block : cfg.blocks()) mayCount[block.begin] = true;
  for (const FlowBound& counter : counters) {
    for (const InstructionIndex instruction : counter.places) mayCount[instruction] = true;
  }

  const std::vector<Instruction>& code = method.code->instructions;
  const auto addRead = [&](InstructionIndex index, const StatedRange& range) {
    reads.emplace(index, Read{range, stackEffectOf(code[index]).pushedWords == 2});
  };
  for (const ReadRange& fact : facts.reads) addRead(fact.instruction, fact.range);
  for (InstructionIndex index = 0; index < code.size(); ++index) {
    for (const StatedRange& range : statedRangesOfRead(program, code[index])) addRead(index, range);
  }
}

FrameChecker::FrameChecker(const CheckedMethod& checked, const MachineState& machine,
                           std::int64_t activations, BrokenFacts& broken)
    : checked_(&checked), broken_(&broken), counts_(checked.counters.size()), rounds_(checked.waits.size()) {
  for (const FlowBound& counter : checked.counters) {
    const Range limit =
        evaluate(counter.limit, [&](const FormulaStep& step) { return rangeInRun(checked, machine, step); });
    limits_.push_back(std::max<std::int64_t>(limit.high, 0));
  }
  for (const ArgumentRange& fact : checked.members.arguments) {
    if (fact.method != checked.method.ref()) continue;
    check(fact.range, argumentInRun(machine, checked.method, fact.position, fact.range.ofLength));
  }
  const std::optional<RecursionBound>& recursion = checked.method.code->facts.recursion;
  if (recursion && activations > recursion->maxActivations) {
    broken.note(recursion->source, "the recursion went {} calls deep, and its bound is {}", activations,
                recursion->maxActivations);
  }
}

void FrameChecker::executing(const MachineState& machine, InstructionIndex index) {
  if (index == previous_ + 1) {
    const auto [first, last] = checked_->reads.equal_range(previous_);
    for (auto read = first; read != last; ++read) {
      const auto& [range, isLong] = read->second;
      if (range.ofLength) {
        check(range, machine.arrayLength(machine.operand(0)));
      } else {
        check(range, isLong ? longFromWords(machine.operand(1), machine.operand(0)) : machine.operand(0));
      }
    }
  }
  for (const ReceiverFact& fact : checked_->method.code->facts.receivers) {
    if (fact.instruction == index) checkReceiver(machine, fact);
  }
  if (checked_->mayCount[index]) {
    for (std::size_t counter = 0; counter < counts_.size(); ++counter) count(counter, index);
    for (std::size_t wait = 0; wait < rounds_.size(); ++wait) time(wait, index, machine.clock().cycles);
  }
  previous_ = index;
}

void FrameChecker::checkReceiver(const MachineState& machine, const ReceiverFact& fact) {
  const Instruction& call = checked_->method.code->instructions[fact.instruction];
  if (call.opcode != Opcode::invokevirtual && call.opcode != Opcode::invokeinterface) return;
  const Symbol seen = machine.classOf(machine.operand(stackEffectOf(call).poppedWords - 1));
  if (!seen.empty() && std::ranges::count(fact.receivers.classes, seen) == 0)
    broken_->noteReceiver(fact.receivers.source, seen);
}

void FrameChecker::count(std::size_t counter, InstructionIndex index) {
  const FlowBound& fact = checked_->counters[counter];
  const bool ofLoops = fact.counted == FlowBound::Counted::BackEdges;
  if (enters(fact.scope, index) || (fact.perIteration && repeats(fact.scope, index))) counts_[counter] = 0;
  const auto times = std::ranges::count(fact.places, index);
  if (times == 0 || repeats(index, index) != ofLoops) return;
  counts_[counter] += times;
  if (counts_[counter] <= limits_[counter]) return;
  const char* what = "the line ran {} times, and its bound is {}";
  if (ofLoops) {
    what = "the loop repeated {} times, and its bound is {}";
  } else if (limits_[counter] == 0) {
    what = "the line ran, and its bound is {1}";
  } else if (fact.perIteration && fact.places.size() > 1) {
    what = "{} lines of the exclusive group ran, and only {} may";
  }
  broken_->note(fact.source, what, counts_[counter], limits_[counter]);
}

/// Of the rounds that start after the time, only one may jump back.
void FrameChecker::time(std::size_t wait, InstructionIndex index, std::uint64_t now) {
  const CheckedMethod::Wait& fact = checked_->waits[wait];
  Rounds& rounds = rounds_[wait];
  if (previous_ == noInstruction || enters(fact.header, index)) rounds = {now, now, now};
  if (!repeats(fact.header, index)) return;
  const auto waited = static_cast<std::int64_t>(rounds.previous - rounds.entry);
  if (waited > fact.cycles)
    broken_->note(fact.source, "the loop still waited after {} cycles, and its time is {}", waited,
                  fact.cycles);
  rounds.previous = std::exchange(rounds.current, now);
}

bool FrameChecker::enters(InstructionIndex header, InstructionIndex index) const {
  if (header == noInstruction || previous_ == noInstruction) return false;
  const Cfg& cfg = checked_->cfg;
  const LoopId loop = checked_->loops.loopHeadedBy(cfg.blockOf(header));
  return checked_->loops.contains(loop, cfg.blockOf(index)) &&
         !checked_->loops.contains(loop, cfg.blockOf(previous_));
}

bool FrameChecker::repeats(InstructionIndex header, InstructionIndex index) const {
  if (header != index || previous_ == noInstruction) return false;
  const Cfg& cfg = checked_->cfg;
  return cfg.blocks()[cfg.blockOf(index)].begin == index &&
         checked_->loops.isBackEdge(cfg.blockOf(previous_), cfg.blockOf(index));
}

void FrameChecker::check(const StatedRange& range, std::optional<std::int64_t> value) {
  broken_->hasRange |= value && (*value > range.high || *value < range.low);
  if (value && *value > range.high)
    broken_->note(range.source, "{} was seen, and the range ends at {}", *value, range.high);
  if (value && *value < range.low)
    broken_->note(range.source, "{} was seen, and the range starts at {}", *value, range.low);
}

}  // namespace jopt
