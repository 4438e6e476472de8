#include "targets/linker/encoder.h"

#include "targets/linker/initialiser_parts.h"

namespace jopt {
namespace {

class MachineCodeWriter {
 public:
  MachineCodeWriter(const ImageLayout& image, const ClassLayout& owner, const MethodLayout& method,
                    std::span<std::int32_t> words)
      : image_(image),
        owner_(owner),
        pool_(owner.pool),
        method_(*method.method),
        linked_(method.code),
        substitutes_(method.substitutes),
        words_(words) {}

  void write(const std::set<InstructionIndex>& unlinked) {
    const Code& code = *method_.code;
    for (InstructionIndex at = 0; at < code.instructions.size(); ++at) {
      // What is left of an instruction's bytes stays zero, as padding and the operands that JOP ignores are.
      position_ = offsetOf(at);
      if (unlinked.contains(at)) {
        put(layout::unlinkedOpcode, 1);
        while (position_ < offsetOf(at + 1)) put(layout::unlinkedFiller, 1);
        continue;
      }
      if (const auto substitute = substitutes_.find(at); substitute != substitutes_.end()) {
        put(machineOpcode(code.instructions[at].opcode), 1);
        put(owner_.indexOf(substitute->second), 2);
        continue;
      }
      put(linked_.instructions[at].opcode, 1);
      writeOperands(code.instructions[at], offsetOf(at), offsetOf(at + 1) - position_);
    }
    position_ = linked_.words() * 4;
    writeExceptionTable(code);
  }

 private:
  void writeOperands(const Instruction& instruction, unsigned offset, unsigned bytes) {
    const Opcode opcode = instruction.opcode;
    if (bytes == 0) return;
    if (isSwitch(opcode)) return writeSwitch(instruction, offset);
    if (instruction.target != noInstruction) return put(offsetOf(instruction.target) - offset, 2);
    if (isFieldAccess(opcode)) return put(operandOf(instruction.member()), 2);
    if (const auto entry = LinkedPool::entryOf(instruction)) {
      put(pool_.indexOf(*entry), std::min(bytes, 2U));
      if (opcode == Opcode::invokeinterface) put(stackEffectOf(instruction).poppedWords, 1);
      if (opcode == Opcode::multianewarray) put(instruction.immediate, 1);
      return;
    }
    if (isPush(opcode)) return put(std::get<std::int32_t>(instruction.constant()), bytes);
    if (opcode != Opcode::newarray) put(instruction.slot, 1);
    if (opcode == Opcode::newarray || opcode == Opcode::iinc) put(instruction.immediate, 1);
  }

  void writeSwitch(const Instruction& instruction, unsigned offset) {
    const SwitchCases& cases = instruction.cases();
    const bool isTable = instruction.opcode == Opcode::tableswitch;
    position_ = (position_ + 3) / 4 * 4;
    put(offsetOf(instruction.target) - offset, 4);
    if (isTable) put(cases.front().key, 4);
    put(isTable ? cases.back().key : cases.size(), 4);
    for (const SwitchCase& each : cases) {
      if (!isTable) put(each.key, 4);
      put(offsetOf(each.target) - offset, 4);
    }
  }

  void writeExceptionTable(const Code& code) {
    put((method_.flags.has(Flag::Synchronized) ? layout::synchronizedBit : 0) |
            (method_.isStatic() ? layout::staticBit : 0) | code.handlers.size(),
        4);
    for (const ExceptionHandler& handler : code.handlers) {
      put(offsetOf(handler.begin), 2);
      put(offsetOf(handler.end), 2);
      put(offsetOf(handler.handler), 2);
      put(handler.catchType.empty() ? 0 : pool_.indexOf(ClassConstant{handler.catchType}), 2);
    }
  }

  /// Only code that no path reaches can name a field that is not there.
  unsigned operandOf(const MemberRef& named) const {
    if (const auto word = spillWordOf(named)) return image_.spillArea() + *word;
    const Field* field = image_.program().resolveField(named);
    return field ? image_.operandOf(*field).value_or(0) : 0;
  }

  unsigned offsetOf(InstructionIndex at) const {
    return at < linked_.instructions.size() ? linked_.instructions[at].offset : linked_.bytes;
  }

  void put(std::uint32_t value, unsigned bytes) {
    for (; bytes > 0; --bytes, ++position_) {
      const std::uint32_t byte = value >> 8 * (bytes - 1) & 0xFF;
      words_[position_ / 4] |= static_cast<std::int32_t>(byte << (24 - 8 * (position_ % 4)));
    }
  }

  const ImageLayout& image_;
  const ClassLayout& owner_;
  const LinkedPool& pool_;
  const Method& method_;
  const LinkedCode& linked_;
  const std::map<InstructionIndex, Substitute>& substitutes_;
  std::span<std::int32_t> words_;
  unsigned position_ = 0;
};

}  // namespace

void encodeMethod(const ImageLayout& image, const ClassLayout& owner, const MethodLayout& method,
                  const std::set<InstructionIndex>& unlinked, std::span<std::int32_t> words) {
  MachineCodeWriter(image, owner, method, words).write(unlinked);
}

std::vector<std::int32_t> wordsOfNumber(const Constant& constant) {
  const auto halves = [](std::uint64_t bits) {
    return std::vector{static_cast<std::int32_t>(bits >> 32), static_cast<std::int32_t>(bits)};
  };
  if (const auto* number = std::get_if<std::int32_t>(&constant)) return {*number};
  if (const auto* number = std::get_if<FloatConstant>(&constant))
    return {static_cast<std::int32_t>(number->bits)};
  if (const auto* number = std::get_if<std::int64_t>(&constant)) return halves(*number);
  if (const auto* number = std::get_if<DoubleConstant>(&constant)) return halves(number->bits);
  return {};
}

}  // namespace jopt
