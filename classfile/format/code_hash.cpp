#include "classfile/format/code_hash.h"

namespace jopt {
namespace {

/// After FNV-1a, with a shift so that the high bits of a word count too.
class StableHasher {
 public:
  std::uint64_t value() const { return value_; }

  void add(std::uint64_t word) {
    value_ = (value_ ^ word) * 0x100000001B3;
    value_ ^= value_ >> 32;
  }
  void add(Symbol text) {
    add(text.view().size());
    for (const char letter : text.view()) add(static_cast<std::uint8_t>(letter));
  }
  void add(const MemberRef& member) {
    for (const Symbol part : {member.owner, member.name, member.descriptor}) add(part);
  }
  void add(std::monostate) {}
  void add(NullConstant) {}
  void add(FloatConstant constant) { add(constant.bits); }
  void add(DoubleConstant constant) { add(constant.bits); }
  void add(StringConstant constant) { add(constant.text); }
  void add(ClassConstant constant) { add(constant.name); }
  void add(MethodTypeConstant constant) { add(constant.descriptor); }
  void add(const MethodHandleConstant& constant) {
    add(static_cast<std::uint64_t>(constant.kind));
    add(constant.member);
  }
  void add(const Shared<DynamicRef>& dynamic) {
    add(dynamic->name);
    add(dynamic->descriptor);
    add(dynamic->bootstrap);
    for (const Constant& argument : dynamic->arguments) add(argument);
  }
  void add(const Shared<SwitchCases>& cases) {
    for (const SwitchCase& switchCase : *cases) {
      add(switchCase.key);
      add(switchCase.target);
    }
  }
  template <class... Alternatives>
  void add(const std::variant<Alternatives...>& variant) {
    add(variant.index());
    std::visit([&](const auto& alternative) { add(alternative); }, variant);
  }

  /// Takes only the operands that the opcode has, since no others survive writing.
  void add(const Instruction& instruction) {
    using enum Opcode;
    const Opcode opcode = instruction.opcode;
    add(static_cast<std::uint64_t>(opcode));
    if (encodedSize(instruction, 0) == 1) return;
    if (isLocalLoad(opcode) || isLocalStore(opcode) || opcode == iinc || opcode == ret) add(instruction.slot);
    if (opcode == iinc || opcode == newarray || opcode == multianewarray) add(instruction.immediate);
    add(instruction.target);
    add(instruction.symbolic);
  }

 private:
  std::uint64_t value_ = 0xCBF29CE484222325;
};

}  // namespace

std::uint64_t stableHashOf(const MemberRef& method, const Code& code) {
  StableHasher hasher;
  hasher.add(method);
  for (const Instruction& instruction : code.instructions) hasher.add(instruction);
  for (const ExceptionHandler& handler : code.handlers) {
    for (const InstructionIndex at : {handler.begin, handler.end, handler.handler}) hasher.add(at);
    hasher.add(handler.catchType);
  }
  return hasher.value();
}

std::uint64_t stableHashOf(const Constant& constant) {
  StableHasher hasher;
  hasher.add(constant);
  return hasher.value();
}

}  // namespace jopt
