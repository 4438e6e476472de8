#include "witness/path_recorder.h"

#include <utility>

#include "classfile/model/descriptor.h"
#include "classfile/model/stack_depths.h"
#include "symbolic/machine/arithmetic.h"

namespace jopt {
namespace {

using symbolic::Term;

constexpr std::uint32_t mostNodes = 100'000;

/// The operand that starts at this word of those that the instruction takes.
Term operandOf(const MachineState& machine, const std::vector<Term>& taken, std::size_t word, bool isWide) {
  if (!taken[word].isConstant() && taken[word].isWide == isWide) return taken[word];
  const auto depth = static_cast<unsigned>(taken.size() - 1 - word);
  if (!isWide) return Term::of(machine.operand(depth));
  return Term::of(
      std::int64_t{machine.operand(depth)} << 32 | static_cast<std::uint32_t>(machine.operand(depth - 1)),
      true);
}

bool isWholeArithmetic(Opcode opcode) {
  const std::string_view name = nameOf(opcode);
  return isBetween(opcode, Opcode::iadd, Opcode::lcmp) && opcode != Opcode::iinc &&
         (name[0] == 'i' || name[0] == 'l') && !name.ends_with("2f") && !name.ends_with("2d");
}

}  // namespace

Term PathRecorder::unknownFor(Gene gene, const Domain& domain) {
  if (domain.isReal() || terms.size() > mostNodes) return {};
  const Term term = terms.make(
      {symbolic::Operation::Unknown, domain.isWide(), static_cast<std::uint32_t>(unknowns.size())});
  return unknowns.emplace_back(Unknown{gene, domain, term}).term;
}

void PathRecorder::noteCall(std::uint32_t position, const CallInputs& call, const Domains& domains) {
  fed_.clear();
  for (std::uint32_t i = 0; i < call.arguments.size(); ++i) {
    Words& values = fed_.emplace_back(call.arguments[i].kind == Argument::Kind::Array, Words()).second;
    for (std::uint32_t element = 0; element < call.arguments[i].values.size(); ++element)
      values.push_back(unknownFor({position, i, element}, domains.ofParameter(*call.method, i)));
  }
}

void PathRecorder::noteRead(Gene gene, const Domain& domain) {
  const std::size_t words = domain.isWide() ? 2 : 1;
  if (frames_.empty() || frames_.back().method == nullptr || frames_.back().stack.size() < words) return;
  frames_.back().stack[frames_.back().stack.size() - words] = unknownFor(gene, domain);
}

void PathRecorder::entered(const MachineState& machine, const ActiveCall& call) {
  if (!context_) context_ = machine.context();
  if (machine.context() != context_) return;
  const bool isFollowed =
      call.cause == ActiveCall::Cause::Invoke && (frames_.empty() || frames_.back().method != nullptr);
  Frame& frame = frames_.emplace_back(Frame{isFollowed ? call.method : nullptr, std::exchange(passed_, {})});
  if (frame.method == nullptr || !frame.method->code) return;
  frame.locals.resize(std::max(frame.method->code->maxLocals, frame.method->argumentWords()) + 1);
  unsigned slot = frame.method->isStatic() ? 0 : 1;
  for (std::size_t i = 0; i < fed_.size(); ++i) {
    const auto& [isArray, values] = fed_[i];
    for (Word index = 0; isArray && index < std::ssize(values); ++index)
      memory_[{machine.local(slot), {}, index}] = values[index];
    if (!values.empty()) frame.locals[slot] = isArray ? Term() : values[0];
    slot += wordsOf(typeOfDescriptor(signatureOf(frame.method->descriptor).parameters[i]));
  }
  fed_.clear();
}

void PathRecorder::left(const MachineState& machine, const ActiveCall& /*call*/, const Departure& how) {
  if (machine.context() != context_ || frames_.empty()) return;
  const bool wasFollowed = frames_.back().method != nullptr;
  frames_.pop_back();
  const Words result = std::exchange(passed_, {});
  if (wasFollowed && !how.unwound && !frames_.empty() && frames_.back().stack.size() >= result.size())
    std::ranges::copy(result, frames_.back().stack.end() - std::ssize(result));
}

void PathRecorder::executing(const MachineState& machine, const Method& method, InstructionIndex index) {
  if (machine.context() != context_ || terms.size() > mostNodes) return;
  if (frames_.empty()) frames_.push_back({&method, Words(method.code->maxLocals + 1)});
  if (frames_.back().method != &method) return;
  std::vector<unsigned>& depths = depths_[&method];
  if (depths.empty()) depths = stackDepths(*method.code);
  Words& stack = frames_.back().stack;
  stack.resize(depths[index]);
  const auto [popped, pushed] = stackEffectOf(method.code->instructions[index]);
  const Words taken(stack.end() - popped, stack.end());
  Words given(pushed);
  passed_.clear();
  step(machine, index, taken, given);
  stack.resize(stack.size() - popped);
  stack.insert(stack.end(), given.begin(), given.end());
}

void PathRecorder::step(const MachineState& machine, InstructionIndex index, const Words& taken,
                        Words& given) {
  Frame& frame = frames_.back();
  const Instruction& instruction = frame.method->code->instructions[index];
  const Opcode opcode = instruction.opcode;
  if (isLocalLoad(opcode)) {
    given[0] = frame.locals[instruction.slot];
  } else if (isLocalStore(opcode) || opcode == Opcode::iinc) {
    frame.locals[instruction.slot] = taken.empty() ? Term() : taken[0];
  } else if (isBetween(opcode, Opcode::dup, Opcode::dup2_x2)) {
    std::ranges::copy(
        taken, std::copy(taken.end() - (std::ssize(given) - std::ssize(taken)), taken.end(), given.begin()));
  } else if (opcode == Opcode::swap) {
    std::ranges::reverse_copy(taken, given.begin());
  } else if (isInvoke(opcode) || isReturn(opcode)) {
    passed_ = taken;
  } else if (isFieldAccess(opcode) || isArrayLoad(opcode) || isArrayStore(opcode)) {
    access(machine, instruction, taken, given);
  } else if (std::ranges::all_of(taken, &Term::isConstant)) {
    return;
  } else if (isWholeArithmetic(opcode)) {
    const bool isWide = nameOf(opcode)[0] == 'l';
    const Term a = operandOf(machine, taken, 0, isWide);
    const std::size_t second = isWide ? 2 : 1;
    const Term b = taken.size() > second ? operandOf(machine, taken, second, taken.size() == 4) : a;
    if (!isBetween(opcode, Opcode::idiv, Opcode::lrem) || !b.is(0))
      given[0] = calculate(terms, opcode, a, b, given.size() == 2);
  } else if (isSwitch(opcode) || isBetween(opcode, Opcode::ifeq, Opcode::if_icmple)) {
    branch(machine, index, operandOf(machine, taken, 0, false),
           taken.size() == 2 ? operandOf(machine, taken, 1, false) : Term());
  }
}

void PathRecorder::branch(const MachineState& machine, InstructionIndex index, Term a, Term b) {
  const Method* method = frames_.back().method;
  const Instruction& instruction = method->code->instructions[index];
  if (isSwitch(instruction.opcode)) {
    // The case that is taken comes last, so that the others can be tried without it.
    std::optional<InputTurn> taken;
    for (const auto& [key, target] : instruction.cases()) {
      const Term isIt = terms.equal(a, Term::of(key));
      if (key == machine.operand(0)) taken = {isIt, &instruction, instruction.target, method, key};
      if (key != machine.operand(0))
        turns.push_back({terms.negation(isIt), &instruction, target, method, key});
    }
    if (taken) turns.push_back(*taken);
    return;
  }
  const bool isWithZero = instruction.opcode <= Opcode::ifle;
  const Opcode opcode = isWithZero ? opcodeAfter(Opcode::if_icmpeq, static_cast<int>(instruction.opcode) -
                                                                        static_cast<int>(Opcode::ifeq))
                                   : instruction.opcode;
  const bool jumps = conditionOf(terms, opcode, Term::of(machine.operand(isWithZero ? 0 : 1)),
                                 Term::of(isWithZero ? 0 : machine.operand(0)))
                         .is(1);
  const Term condition = conditionOf(terms, opcode, a, b);
  if (condition.isConstant()) return;
  turns.push_back({jumps ? condition : terms.negation(condition), &instruction,
                   jumps ? index + 1 : instruction.target, method,
                   b.isConstant()   ? b.value
                   : a.isConstant() ? a.value
                                    : 0});
}

void PathRecorder::access(const MachineState& machine, const Instruction& instruction, const Words& taken,
                          Words& given) {
  const Opcode opcode = instruction.opcode;
  const bool isField = isFieldAccess(opcode);
  const std::size_t addressWords = !isField ? 2 : opcode <= Opcode::putstatic ? 0 : 1;
  const auto wordAt = [&](std::size_t word) {
    return machine.operand(static_cast<unsigned>(taken.size() - 1 - word));
  };
  const std::tuple place(addressWords > 0 ? wordAt(0) : 0, isField ? instruction.member().name : Symbol(),
                         isField ? 0 : wordAt(1));
  if (!given.empty()) {
    if (const auto known = memory_.find(place); known != memory_.end()) given[0] = known->second;
  } else if (taken[addressWords].isConstant()) {
    memory_.erase(place);
  } else {
    memory_[place] = taken[addressWords];
  }
}

}  // namespace jopt
