#include "wcet/facts/fact_attacher.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/values/domain/induction.h"
#include "classfile/model/descriptor.h"
#include "classfile/model/stack_depths.h"
#include "ir/ssa/builder.h"
#include "ir/ssa/operation_types.h"
#include "support/error.h"
#include "wcet/facts/formula.h"
#include "wcet/facts/overriding.h"

namespace jopt {
namespace {

template <class Fact>
void addUnlessPresent(std::vector<Fact>& facts, Fact fact) {
  if (std::ranges::find(facts, fact) == facts.end()) facts.push_back(std::move(fact));
}

StatedRange statedRangeOf(const WrittenFact& fact, const NameScope& names, bool ofLength,
                          const FactSource& source) {
  const StatedRange range{names.constant(fact.low), names.constant(fact.high), ofLength, source};
  if (range.low > range.high) throw BadInput(fmt::format("the range {}..{} is empty", range.low, range.high));
  return range;
}

/// Folded if it is constant.
FactFormula countFormulaOf(const WrittenFact& fact, const NameScope& names) {
  FactFormula formula = names.formula(fact.high);
  const auto isVariable = [](const FormulaStep& step) {
    return step.kind > FormulaStep::Kind::Constant && step.kind < FormulaStep::Kind::Negate;
  };
  if (std::ranges::any_of(formula, isVariable)) return formula;
  const std::optional<std::int64_t> count = constantOf(formula);
  if (!count) throw BadInput("its value overflows or divides by zero");
  if (*count < 0) throw BadInput(fmt::format("its value, {}, is negative", *count));
  return {{.value = *count}};
}

/// Whether the instruction gets an integer, or else an array or a string, from outside the method's own
/// frame.
bool readsFromOutside(const Instruction& instruction, bool array) {
  const Opcode opcode = instruction.opcode;
  Symbol descriptor;
  if (isInvoke(opcode)) descriptor = signatureOf(instruction.member().descriptor).result;
  if (opcode == Opcode::getfield || opcode == Opcode::getstatic) descriptor = instruction.member().descriptor;
  if (array) return opcode == Opcode::aaload || hasLength(descriptor);
  if (descriptor.empty() && !isArrayLoad(opcode)) return false;
  const Type type = descriptor.empty() ? movedType(opcode) : typeOfDescriptor(descriptor);
  return type == Type::Int || type == Type::Long;
}

}  // namespace

FactAttacher::FactAttacher(const Method& method, const NameScope& names)
    : method_(method), names_(names), cfg_(*method.code), loops_(cfg_.graph()) {}

InstructionIndex FactAttacher::headerOf(LoopId loop) const {
  return loop == noLoop ? noInstruction : cfg_.blocks()[loops_[loop].header].begin;
}

std::uint32_t FactAttacher::lineOf(InstructionIndex instruction) const {
  const Origin origin = method_.code->instructions[instruction].origin;
  return origin.known() && !origin.caller().known() ? origin.line() : 0;
}

bool FactAttacher::headerCovers(LoopId loop, std::uint32_t line) const {
  const Cfg::Block& header = cfg_.blocks()[loops_[loop].header];
  return lineOf(header.begin) != 0 && lineOf(header.begin) <= line && line <= lineOf(header.end - 1);
}

bool FactAttacher::mayBeSeveralStatements(LoopId loop) const {
  return loops_[loop].latches.size() > 1 &&
         std::ranges::all_of(cfg_.graph().successors(loops_[loop].header),
                             [&](Vertex next) { return loops_.contains(loop, next); });
}

std::uint64_t FactAttacher::leastBackEdges(LoopId loop) const {
  const std::optional<ssa::Function> function = ssa::build(method_, *method_.code);
  if (!function) return 0;
  const ssa::ControlFlow flow(*function);
  const std::vector<LoopInduction> inductions = findInductions(*function, flow);
  for (LoopId id = 0; id < inductions.size(); ++id) {
    const CounterTest* test = inductions[id].countedBy();
    if (function->blocks[flow.loops[id].header].instruction == headerOf(loop) && test != nullptr &&
        inductions[id].exitEdges == 1)
      return test->backEdges.value_or(0);
  }
  return 0;
}

std::vector<InstructionIndex> FactAttacher::instructionsOn(std::uint32_t line) const {
  std::vector<InstructionIndex> found;
  for (InstructionIndex i = 0; i < method_.code->instructions.size(); ++i) {
    if (lineOf(i) == line) found.push_back(i);
  }
  return found;
}

InstructionIndex FactAttacher::instructionOn(std::uint32_t line, bool last) const {
  const std::vector<InstructionIndex> instructions = instructionsOn(line);
  if (instructions.empty())
    throw BadInput(fmt::format("line {} has no code of {}", line, fullName(method_.ref())));
  return last ? instructions.back() : instructions.front();
}

LoopId FactAttacher::loopAround(InstructionIndex instruction) const {
  const LoopId loop = loops_.loopOf(cfg_.blockOf(instruction));
  return headerOf(loop) == instruction ? loops_[loop].parent : loop;
}

InstructionIndex FactAttacher::scopeOf(const WrittenFact& fact, LoopId firstOuter) const {
  if (!fact.name.empty()) {
    const std::string_view named = std::string_view(fact.name).substr(0, fact.name.find('('));
    if (method_.name != named.substr(named.find_last_of(".#") + 1)) {
      throw BadInput(
          fmt::format("a count can be for each call of its own method only, not of {}", fact.name));
    }
  }
  if (fact.outer == 0) return noInstruction;
  LoopId loop = firstOuter;
  for (unsigned level = 1; level < fact.outer && loop != noLoop; ++level) loop = loops_[loop].parent;
  if (loop == noLoop) throw BadInput("fewer loops enclose it than 'outer' counts");
  return headerOf(loop);
}

/// A formula has the parameters as they were at the call, and in a source the name means what they are now.
FactFormula FactAttacher::countAt(const WrittenFact& fact, InstructionIndex place,
                                  InstructionIndex scope) const {
  FactFormula count = countFormulaOf(fact, names_);
  for (std::size_t i = 0; i < count.size() && names_.hasSource(); ++i) {
    const std::string& name = fact.high[i].name;
    if (!count[i].namesArgument() || name.starts_with("$arg") ||
        !isAssignedBefore(count[i].value, place, scope))
      continue;
    throw BadInput(
        fmt::format("'{}' may have been assigned by then; for the parameter as it was at the call, "
                    "write $arg{}",
                    name.substr(0, name.find('.')), count[i].value - (method_.isStatic() ? 0 : 1)));
  }
  return count;
}

/// Before the scope is entered. The scope of a whole call starts with the outermost loop around the place.
bool FactAttacher::isAssignedBefore(std::int64_t argument, InstructionIndex place,
                                    InstructionIndex scope) const {
  const ssa::Types types = ssa::parameterTypes(method_);
  unsigned slot = 0;
  for (std::int64_t before = 0; before < argument; ++before) slot += wordsOf(types[before]);
  LoopId outermost = loops_.loopOf(cfg_.blockOf(place));
  while (outermost != noLoop && loops_[outermost].parent != noLoop) outermost = loops_[outermost].parent;
  const LoopId within = scope == noInstruction ? outermost : loops_.loopOf(cfg_.blockOf(scope));
  const auto isIn = [&](LoopId loop, InstructionIndex at) {
    return loop != noLoop && loops_.contains(loop, cfg_.blockOf(at));
  };
  const std::vector<Instruction>& code = method_.code->instructions;
  for (InstructionIndex at = 0; at < code.size(); ++at) {
    const bool assigns =
        (isLocalStore(code[at].opcode) || code[at].opcode == Opcode::iinc) && code[at].slot == slot;
    if (assigns && !isIn(within, at) && (at < place || isIn(outermost, at))) return true;
  }
  return false;
}

void FactAttacher::attachToLoop(const WrittenFact& fact, LoopId loop, const FactSource& source) {
  const InstructionIndex header = headerOf(loop);
  if (fact.kind == WrittenFact::Kind::LoopTime) {
    const std::int64_t longestTime =
        fact.unit == WaitingTime::Unit::SerialBits ? INT32_MAX : 1'000'000'000'000'000;
    const std::int64_t time = names_.constant(fact.high);
    if (time < 0 || time > longestTime) throw BadInput("the time is negative or too long");
    addUnlessPresent(facts_.loopTimes, {header, {static_cast<std::uint64_t>(time), fact.unit, source}});
    return;
  }
  const InstructionIndex scope =
      fact.outer == 0 && !fact.perCall ? header : scopeOf(fact, loops_[loop].parent);
  addUnlessPresent(facts_.bounds, FlowBound::ofLoop(header, scope, countAt(fact, header, scope), source));
}

void FactAttacher::attachToLine(const WrittenFact& fact, std::uint32_t line, bool toLast,
                                const FactSource& source) {
  constexpr auto arrivals = FlowBound::Counted::Arrivals;
  const InstructionIndex instruction = instructionOn(line, toLast);
  if (fact.kind == WrittenFact::Kind::Read) {
    attachRead(fact, instructionsOn(line), source);
  } else if (fact.kind == WrittenFact::Kind::Receiver) {
    attachReceivers(fact, instructionsOn(line), source);
  } else if (toLast && isConditionalBranch(method_.code->instructions[instruction].opcode)) {
    throw BadInput(fmt::format("line {} ends in a test, and not in a statement", line));
  } else if (fact.kind == WrittenFact::Kind::Count) {
    const InstructionIndex scope = scopeOf(fact, loopAround(instruction));
    FlowBound bound{arrivals, {instruction}, scope, false, countAt(fact, instruction, scope), source};
    // What never runs does not start either, so a call in it needs no bound.
    if (toLast && plainCountOf(bound.limit) == 0)
      addUnlessPresent(bound.places, startOfStatement(instruction));
    addUnlessPresent(facts_.bounds, std::move(bound));
  } else {
    const FlowBound empty{arrivals, {}, noInstruction, true, constantFormula(1), source};
    addUnlessPresent(groups_.try_emplace(fact.name, empty).first->second.places, instruction);
  }
}

void FactAttacher::attachRead(const WrittenFact& fact, std::span<const InstructionIndex> line,
                              const FactSource& source) {
  const bool ofLength = !fact.name.empty();
  std::vector<InstructionIndex> reads;
  std::ranges::copy_if(line, std::back_inserter(reads), [&](InstructionIndex i) {
    return readsFromOutside(method_.code->instructions[i], ofLength);
  });
  if (reads.size() != 1) {
    throw BadInput(fmt::format("its line must get one {} from a call, a field or an element, and it gets {}",
                               ofLength ? "array or string" : "integer", reads.size()));
  }
  addUnlessPresent(facts_.reads, {reads.front(), statedRangeOf(fact, names_, ofLength, source)});
}

void FactAttacher::attachReceivers(const WrittenFact& fact, std::span<const InstructionIndex> line,
                                   const FactSource& source) {
  StatedReceivers receivers{.source = source};
  for (const std::string& name : fact.classes) {
    const Class* type = names_.typeNamed(name);
    if (type == nullptr) throw BadInput(fmt::format("there is no class '{}' among those given", name));
    if (type->flags.has(Flag::Abstract))
      throw BadInput(fmt::format(
          "'{}' has no instances of its own; name each class below it that a receiver can have", name));
    receivers.classes.push_back(type->name);
  }
  std::vector<InstructionIndex> calls;
  std::ranges::copy_if(line, std::back_inserter(calls), [&](InstructionIndex at) {
    const Instruction& call = method_.code->instructions[at];
    return (call.opcode == Opcode::invokevirtual || call.opcode == Opcode::invokeinterface) &&
           std::ranges::all_of(receivers.classes, [&](Symbol name) {
             return names_.program().isSubtype(name, call.member().owner);
           });
  });
  if (calls.size() != 1)
    throw BadInput(
        fmt::format("its line must have one call that can have such receivers, and it has {}", calls.size()));
  addUnlessPresent(facts_.receivers, {calls.front(), std::move(receivers)});
}

/// Within its line and its block. The jump that ends a branch counts as a part of the statement before it.
InstructionIndex FactAttacher::startOfStatement(InstructionIndex last) const {
  const std::vector<unsigned> depths = stackDepths(*method_.code);
  const InstructionIndex first = cfg_.blocks()[cfg_.blockOf(last)].begin;
  InstructionIndex start = last;
  while (start > first && lineOf(start - 1) == lineOf(last) &&
         (depths[start] != 0 || method_.code->instructions[start].opcode == Opcode::goto_))
    --start;
  return start;
}

void FactAttacher::attachRecursion(const WrittenFact& fact, const FactSource& source) {
  const std::int64_t depth = names_.constant(fact.high);
  if (depth < 1 || depth > 500) throw BadInput("a depth of recursion is from 1 to 500");
  if (!facts_.recursion || depth < facts_.recursion->maxActivations) {
    facts_.recursion = {static_cast<std::uint32_t>(depth), source};
  }
}

void FactAttacher::attachDefect(const std::string& problem, const FactSource& source) {
  addUnlessPresent(facts_.defects, {problem, source});
}

void FactAttacher::closeGroup(const std::string& name, FlowBound group) {
  const LoopId loop = loopAround(group.places.front());
  const auto isInLoop = [&](InstructionIndex instruction) { return loopAround(instruction) == loop; };
  if (group.places.size() < 2) {
    attachDefect(fmt::format("no other line of its method is in the group '{}'", name), group.source);
  } else if (!std::ranges::all_of(group.places, isInLoop)) {
    attachDefect(fmt::format("the lines of the group '{}' are not all in the same loop", name), group.source);
  } else {
    group.scope = headerOf(loop);
    addUnlessPresent(facts_.bounds, std::move(group));
  }
}

std::shared_ptr<const Code> FactAttacher::finish() {
  for (const auto& [name, group] : std::exchange(groups_, {})) closeGroup(name, group);
  if (facts_ == FlowFacts()) return method_.code;
  auto code = std::make_shared<Code>(*method_.code);
  std::erase_if(code->facts.defects, [&](const FactDefect& defect) {
    return std::ranges::any_of(facts_.bounds, [&](const FlowBound& fact) {
      return fact.counted == FlowBound::Counted::BackEdges &&
             headerCovers(loops_.loopOf(cfg_.blockOf(fact.places[0])), defect.source.line);
    });
  });
  overrideFacts(code->facts, facts_);
  return code;
}

void addMemberFact(const WrittenFact& fact, const NameScope& names, const Method* method,
                   const FactSource& source, MemberFacts& facts) {
  using enum FormulaStep::Kind;
  if (fact.kind == WrittenFact::Kind::Field) {
    const FormulaStep field = names.field(fact.name);
    addUnlessPresent(facts.fields,
                     {field.field, statedRangeOf(fact, names, field.kind == FieldLength, source)});
  } else if (fact.kind == WrittenFact::Kind::Argument) {
    const FormulaStep argument = names.variable(fact.name);
    if (!argument.namesArgument()) {
      throw BadInput(fmt::format("'{}' is no parameter of {}", fact.name, fullName(method->ref())));
    }
    addUnlessPresent(facts.arguments, {method->ref(), static_cast<unsigned>(argument.value),
                                       statedRangeOf(fact, names, argument.kind == ArgumentLength, source)});
  } else {
    const std::int64_t cycles = names.constant(fact.high);
    if (method->code)
      throw BadInput(fmt::format("{} has code, which decides its cost", fullName(method->ref())));
    if (cycles < 0) throw BadInput("a cost cannot be negative");
    addUnlessPresent(facts.costs, {method->ref(), static_cast<std::uint64_t>(cycles), source});
  }
}

}  // namespace jopt
