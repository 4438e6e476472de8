#include "classfile/format/code_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "classfile/format/stack_map_table.h"
#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

class CodeEncoder {
 public:
  CodeEncoder(ByteWriter& out, const CodeLayout& layout, PoolWriter& pool, const LdcConstants& constants)
      : out_(out),
        layout_(layout),
        code_(*layout.code),
        offsets_(layout.offsets),
        pool_(pool),
        constants_(constants) {}

  void write(const CodeAnnexes& annexes) {
    if (layout_.length() > UINT16_MAX)
      throw DemandNotMet(fmt::format("its code would have {} bytes, and 65535 fit", layout_.length()));
    out_.count(code_.maxStack);
    out_.count(code_.maxLocals);
    out_.u4(layout_.length());
    const std::size_t start = out_.size();
    for (InstructionIndex at = 0; at < code_.instructions.size(); ++at) writeInstruction(at);
    ensure(out_.size() - start == layout_.length(), "code is as long as it was laid out");
    out_.count(code_.handlers.size());
    for (const ExceptionHandler& handler : code_.handlers) {
      for (const InstructionIndex at : {handler.begin, handler.end, handler.handler}) out_.u2(offsets_[at]);
      out_.u2(pool_.optionalClassName(handler.catchType));
    }
    AttributeTableWriter attributes(pool_);
    addLines(attributes, annexes.lines);
    addVariables(attributes, "LocalVariableTable", &LocalVariable::descriptor);
    addVariables(attributes, "LocalVariableTypeTable", &LocalVariable::genericSignature);
    if (!annexes.frames.empty()) {
      attributes.add("StackMapTable",
                     [&](ByteWriter& out) { writeStackMapTable(out, annexes.frames, pool_, offsets_); });
    }
    attributes.add(annexes.typeAnnotations);
    attributes.write(out_);
  }

 private:
  void writeOpcode(Opcode opcode) { out_.u1(static_cast<unsigned>(opcode)); }
  void writeOperand(std::uint64_t value, bool isWide) { isWide ? out_.u2(value) : out_.u1(value); }

  void writeInstruction(InstructionIndex at) {
    using enum Opcode;
    const Instruction& instruction = code_.instructions[at];
    const Opcode opcode = instruction.opcode;
    const unsigned size = layout_.sizeAt(at);
    if (size == 1) return writeOpcode(opcode);
    if (isLocalLoad(opcode) || isLocalStore(opcode) || opcode == ret || opcode == iinc) {
      const bool isWide = size > 3;
      if (isWide) writeOpcode(wide);
      writeOpcode(opcode);
      writeOperand(instruction.slot, isWide);
      if (opcode == iinc) writeOperand(instruction.immediate, isWide);
    } else if (isPush(opcode)) {
      writeOpcode(opcode == ldc && size == 3 ? ldc_w : opcode);
      writeOperand(operandOfPush(instruction), size == 3);
    } else if (isSwitch(opcode)) {
      writeSwitch(instruction, offsets_[at]);
    } else if (instruction.target == noInstruction) {
      writeNamed(instruction);
    } else if (size == 3) {
      writeOpcode(opcode);
      out_.u2(offsets_[instruction.target] - offsets_[at]);
    } else {
      writeOpcode(opcode == goto_ ? goto_w : jsr_w);
      out_.u4(offsets_[instruction.target] - offsets_[at]);
    }
  }

  std::uint32_t operandOfPush(const Instruction& instruction) {
    if (instruction.opcode == Opcode::ldc) return constants_.indexOf(instruction.constant());
    if (instruction.opcode == Opcode::ldc2_w) return pool_.constant(instruction.constant());
    return std::get<std::int32_t>(instruction.constant());
  }

  void writeSwitch(const Instruction& instruction, unsigned offset) {
    writeOpcode(instruction.opcode);
    for (unsigned padded = offset + 1; padded % 4 != 0; ++padded) out_.u1(0);
    out_.u4(offsets_[instruction.target] - offset);
    const SwitchCases& cases = instruction.cases();
    const bool isTable = instruction.opcode == Opcode::tableswitch;
    if (isTable) {
      ensure(!cases.empty() && std::int64_t{cases.back().key} - cases.front().key + 1 == std::ssize(cases),
             "a tableswitch lists its whole range");
      out_.u4(cases.front().key);
      out_.u4(cases.back().key);
    } else {
      ensure(std::ranges::is_sorted(cases, {}, &SwitchCase::key), "the keys of a switch are sorted");
      out_.u4(cases.size());
    }
    for (const SwitchCase& switchCase : cases) {
      if (!isTable) out_.u4(switchCase.key);
      out_.u4(offsets_[switchCase.target] - offset);
    }
  }

  void writeNamed(const Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    writeOpcode(opcode);
    if (isFieldAccess(opcode) || isInvoke(opcode)) {
      out_.u2(pool_.member(instruction.member()));
      if (opcode == Opcode::invokeinterface) out_.u2(stackEffectOf(instruction).poppedWords << 8);
    } else if (opcode == Opcode::invokedynamic) {
      out_.u2(pool_.callSite(instruction.callSite()));
      out_.u2(0);
    } else if (opcode != Opcode::newarray) {
      out_.u2(pool_.className(instruction.className()));
    }
    if (opcode == Opcode::newarray || opcode == Opcode::multianewarray) out_.u1(instruction.immediate);
  }

  void addLines(AttributeTableWriter& attributes, const std::vector<std::uint16_t>& lines) {
    ByteWriter rows;
    unsigned current = 0;
    for (InstructionIndex at = 0; at < code_.instructions.size(); ++at) {
      const unsigned line = lines[at];
      if (line == 0 || line == current) continue;
      rows.u2(offsets_[at]);
      rows.u2(current = line);
    }
    addTable(attributes, "LineNumberTable", rows, 4);
  }

  void addVariables(AttributeTableWriter& attributes, std::string_view name, Symbol LocalVariable::* type) {
    ByteWriter rows;
    // The JVM refuses a row twice, which can come of ranges that have shrunk, and a slot that is not there.
    std::set<std::tuple<InstructionIndex, InstructionIndex, unsigned>> written;
    for (const LocalVariable& variable : code_.localVariables) {
      if (variable.slot + wordsOf(typeOfDescriptor(variable.descriptor)) > code_.maxLocals) continue;
      if (!written.emplace(variable.begin, variable.end, variable.slot).second || (variable.*type).empty())
        continue;
      rows.u2(offsets_[variable.begin]);
      rows.u2(offsets_[variable.end] - offsets_[variable.begin]);
      rows.u2(pool_.text(variable.name));
      rows.u2(pool_.text(variable.*type));
      rows.u2(variable.slot);
    }
    addTable(attributes, name, rows, 10);
  }

  static void addTable(AttributeTableWriter& attributes, std::string_view name, const ByteWriter& rows,
                       unsigned rowBytes) {
    if (rows.size() == 0) return;
    attributes.add(name, [&](ByteWriter& out) {
      out.count(rows.size() / rowBytes);
      out.append(rows.bytes());
    });
  }

  ByteWriter& out_;
  const CodeLayout& layout_;
  const Code& code_;
  const std::vector<unsigned>& offsets_;
  PoolWriter& pool_;
  const LdcConstants& constants_;
};

}  // namespace

void writeCode(ByteWriter& out, const CodeLayout& layout, const CodeAnnexes& annexes, PoolWriter& pool,
               const LdcConstants& constants) {
  CodeEncoder(out, layout, pool, constants).write(annexes);
}

}  // namespace jopt
