#include "optimizer/enums/webs.h"

#include <numeric>

namespace jopt {

Webs::Webs(const Method& method, const Code& code)
    : code_(code),
      frames_(caught()),
      operands_(caught()),
      leaders_(parameterIn(method.argumentWords())),
      uses_(leaders_.size()) {
  std::iota(leaders_.begin(), leaders_.end(), 0);
  Frame entry{std::vector<Sources>(std::max(code.maxLocals, method.argumentWords()))};
  for (unsigned slot = 0; slot < method.argumentWords(); ++slot) entry.locals[slot] = {parameterIn(slot)};
  for (flowTo(0, entry); !pending_.empty();) {
    const InstructionIndex at = pending_.back();
    pending_.pop_back();
    step(at);
  }
  for (InstructionIndex at = 0; at < caught(); ++at) {
    if (isReached(at)) connect(at);
  }
}

Webs::Source Webs::webOf(Source source) const {
  while (leaders_[source] != source) source = leaders_[source];
  return source;
}

void Webs::flowTo(InstructionIndex at, const Frame& frame) {
  bool hasGrown = !frames_[at];
  Frame& known = hasGrown ? frames_[at].emplace(frame) : *frames_[at];
  const auto merge = [&](std::vector<Sources>& into, const std::vector<Sources>& from) {
    for (std::size_t word = 0; word < into.size(); ++word) {
      for (const Source source : from[word]) hasGrown |= into[word].insert(source).second;
    }
  };
  merge(known.locals, frame.locals);
  merge(known.stack, frame.stack);
  if (hasGrown) pending_.push_back(at);
}

void Webs::step(InstructionIndex at) {
  const Instruction& instruction = code_.instructions[at];
  const Opcode opcode = instruction.opcode;
  Frame frame = *frames_[at];
  for (const ExceptionHandler& handler : code_.handlers) {
    if (handler.begin <= at && at < handler.end) flowTo(handler.handler, {frame.locals, {{caught()}}});
  }
  std::vector<Sources>& stack = frame.stack;
  if (opcode == Opcode::swap) {
    std::swap(stack.end()[-1], stack.end()[-2]);
  } else if (isBetween(opcode, Opcode::dup, Opcode::dup2_x2)) {
    const auto [popped, pushed] = stackEffectOf(instruction);
    const std::vector<Sources> copied(stack.end() - (pushed - popped), stack.end());
    stack.insert(stack.end() - popped, copied.begin(), copied.end());
  } else {
    const auto [popped, pushed] = stackEffectOf(instruction);
    operands_[at].assign(stack.end() - popped, stack.end());
    stack.resize(stack.size() - popped);
    stack.insert(stack.end(), pushed, {at});
    if (isLocalStore(opcode)) frame.locals[instruction.slot] = {at};
  }
  forEachTarget(instruction, [&](InstructionIndex target) { flowTo(target, frame); });
  if (fallsThrough(opcode)) flowTo(at + 1, frame);
}

void Webs::connect(InstructionIndex at) {
  const Instruction& instruction = code_.instructions[at];
  const Opcode opcode = instruction.opcode;
  for (const Sources& operand : operands_[at]) {
    join(operand, *operand.begin());
    for (const Source source : operand) ++uses_[source];
  }
  if (isBetween(opcode, Opcode::if_acmpeq, Opcode::if_acmpne))
    join(operands_[at][0], *operands_[at][1].begin());
  if (isLocalStore(opcode)) join(operands_[at][0], at);
  if (isLocalLoad(opcode)) join(frames_[at]->locals[instruction.slot], at);
}

void Webs::join(const Sources& sources, Source other) {
  for (const Source source : sources) leaders_[webOf(source)] = webOf(other);
}

}  // namespace jopt
