#include "classfile/format/code_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "classfile/model/code_rewriter.h"
#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

/// Decodes one instruction after the other. Their targets are byte offsets.
class InstructionDecoder {
 public:
  InstructionDecoder(std::string_view bytes, PoolReader& pool) : in_(bytes), pool_(pool) {}

  bool atEnd() const { return in_.atEnd(); }
  unsigned offset() const { return static_cast<unsigned>(in_.position()); }

  Instruction next() {
    using enum Opcode;
    start_ = offset();
    Instruction instruction{.opcode = static_cast<Opcode>(in_.u1())};
    const bool isWide = instruction.opcode == wide;
    if (isWide) instruction.opcode = static_cast<Opcode>(in_.u1());
    const Opcode opcode = instruction.opcode;
    if (isBetween(opcode, iload, aload) || isBetween(opcode, istore, astore) || opcode == ret ||
        opcode == iinc) {
      instruction.slot = isWide ? in_.u2() : in_.u1();
      if (opcode == iinc) instruction.immediate = isWide ? in_.s2() : in_.s1();
    } else if (isWide || opcode > jsr_w) {
      fail(fmt::format("{}opcode {} does not exist", isWide ? "wide " : "", static_cast<int>(opcode)));
    } else if (isLocalLoad(opcode) || isLocalStore(opcode)) {
      instruction.slot = distanceBetween(isLocalLoad(opcode) ? iload_0 : istore_0, opcode) % 4;
    } else if (isPush(opcode)) {
      instruction.symbolic = pushed(opcode);
      if (opcode == ldc_w) instruction.opcode = ldc;
    } else if (isConditionalBranch(opcode) || opcode == goto_ || opcode == jsr) {
      instruction.target = target(in_.s2());
    } else if (opcode >= goto_w) {
      instruction = Instruction::jump(opcode == goto_w ? goto_ : jsr, target(in_.s4()));
    } else if (isSwitch(opcode)) {
      readSwitch(instruction);
    } else if (opcode >= getstatic) {
      readNamed(instruction);
    }
    return instruction;
  }

 private:
  [[noreturn]] void fail(std::string_view problem) const {
    throw BadInput(fmt::format("at offset {}, {}", start_, problem));
  }

  InstructionIndex target(std::int64_t distance) const {
    if (start_ + distance < 0 || start_ + distance > UINT16_MAX) fail("a jump leaves the code");
    return static_cast<InstructionIndex>(start_ + distance);
  }

  Constant pushed(Opcode opcode) {
    if (opcode < Opcode::bipush) return impliedConstant(opcode);
    if (opcode == Opcode::bipush) return in_.s1();
    if (opcode == Opcode::sipush) return in_.s2();
    Constant constant = pool_.constant(opcode == Opcode::ldc ? in_.u1() : in_.u2());
    if ((wordsOf(typeOf(constant)) == 2) != (opcode == Opcode::ldc2_w)) fail("a constant has the wrong size");
    return constant;
  }

  void readSwitch(Instruction& instruction) {
    in_.take(3 - start_ % 4);
    instruction.target = target(in_.s4());
    SwitchCases cases;
    if (instruction.opcode == Opcode::tableswitch) {
      const std::int64_t low = in_.s4();
      const std::int64_t high = in_.s4();
      if (low > high) fail("a tableswitch has no keys");
      for (std::int64_t key = low; key <= high; ++key)
        cases.push_back({static_cast<std::int32_t>(key), target(in_.s4())});
    } else {
      for (std::uint32_t count = in_.u4(); count > 0; --count) {
        const std::int32_t key = in_.s4();
        if (!cases.empty() && key <= cases.back().key) fail("the keys of a lookupswitch are not sorted");
        cases.push_back({key, target(in_.s4())});
      }
    }
    instruction.symbolic = Shared(std::move(cases));
  }

  void readNamed(Instruction& instruction) {
    using enum Opcode;
    const Opcode opcode = instruction.opcode;
    if (isFieldAccess(opcode)) {
      instruction.symbolic = pool_.field(in_.u2());
    } else if (isInvoke(opcode)) {
      instruction.symbolic = pool_.method(in_.u2());
      if (opcode == invokeinterface && in_.u2() != stackEffectOf(instruction).poppedWords << 8) {
        fail("an invokeinterface miscounts its arguments");
      }
    } else if (opcode == invokedynamic) {
      instruction.symbolic = pool_.callSite(in_.u2());
      if (in_.u2() != 0) fail("an invokedynamic does not end in zeros");
    } else if (opcode == newarray) {
      instruction.immediate = in_.u1();
      if (primitiveArrayClass(instruction.immediate).empty()) fail("a newarray is of unknown type");
    } else if (opcode == new_ || opcode == anewarray || opcode == checkcast || opcode == instanceof ||
               opcode == multianewarray) {
      instruction.symbolic = pool_.className(in_.u2());
      if (opcode == multianewarray) instruction.immediate = in_.u1();
    }
  }

  ByteReader in_;
  PoolReader& pool_;
  unsigned start_ = 0;
};

class CodeAttributeReader {
 public:
  explicit CodeAttributeReader(PoolReader& pool) : pool_(pool) {}

  DecodedCode read(ByteReader in, const MemberRef& method, Symbol sourceFile) && {
    code().maxStack = in.u2();
    code().maxLocals = in.u2();
    readInstructions(in.take(in.u4()));
    for (unsigned count = in.u2(); count > 0; --count) readHandler(in);
    const std::vector<RawAttribute> attributes = pool_.attributes(in);
    in.expectEnd();
    lineStarts_.resize(code().instructions.size());
    for (const RawAttribute& attribute : attributes) {
      if (attribute.name == "LineNumberTable") {
        readLines(ByteReader(attribute.content));
      } else if (attribute.name == "LocalVariableTable") {
        readVariables(ByteReader(attribute.content));
      } else if (attribute.name == "LocalVariableTypeTable") {
        readVariableTypes(ByteReader(attribute.content));
      } else {
        result_.otherAttributes.push_back(attribute);
      }
    }
    giveOrigins(method, sourceFile);
    giveGenericSignatures();
    return std::move(result_);
  }

 private:
  Code& code() { return result_.code; }

  /// The end of the code has an index too.
  InstructionIndex indexAt(unsigned offset) const {
    return offset < indices_.size() ? indices_[offset] : noInstruction;
  }

  InstructionIndex instructionAt(unsigned offset, std::string_view user) {
    if (indexAt(offset) < code().instructions.size()) return indexAt(offset);
    throw BadInput(fmt::format("{} names offset {}, where no instruction starts", user, offset));
  }

  void readInstructions(std::string_view bytes) {
    if (bytes.empty() || bytes.size() > UINT16_MAX)
      throw BadInput(fmt::format("its code has {} bytes", bytes.size()));
    std::vector<Instruction>& instructions = code().instructions;
    instructions.reserve(bytes.size());
    indices_.assign(bytes.size() + 1, noInstruction);
    for (InstructionDecoder decoder(bytes, pool_);; instructions.push_back(decoder.next())) {
      indices_[decoder.offset()] = static_cast<InstructionIndex>(instructions.size());
      result_.offsets.push_back(decoder.offset());
      if (decoder.atEnd()) break;
    }
    instructions.shrink_to_fit();
    for (Instruction& instruction : instructions) {
      retarget(instruction, [&](unsigned offset) { return instructionAt(offset, "a jump"); });
    }
  }

  void readHandler(ByteReader& in) {
    const ExceptionHandler handler{instructionAt(in.u2(), "a handler"), indexAt(in.u2()),
                                   instructionAt(in.u2(), "a handler"), pool_.optionalClassName(in.u2())};
    if (handler.end == noInstruction || handler.end <= handler.begin)
      throw BadInput("a handler covers no range of instructions");
    code().handlers.push_back(handler);
  }

  // Tools that rewrite code often leave stale rows in debug tables. Such rows are dropped.
  void readLines(ByteReader in) {
    for (unsigned count = in.u2(); count > 0; --count) {
      const InstructionIndex start = indexAt(in.u2());
      const unsigned line = in.u2();
      if (start < lineStarts_.size()) lineStarts_[start] = line;
    }
    in.expectEnd();
  }

  LocalVariable readVariable(ByteReader& in) {
    const unsigned begin = in.u2();
    const unsigned end = begin + in.u2();
    const Symbol name = pool_.text(in.u2());
    const Symbol type = pool_.text(in.u2());
    return {indexAt(begin), indexAt(end), in.u2(), name, type};
  }

  void readVariables(ByteReader in) {
    for (unsigned count = in.u2(); count > 0; --count) {
      const LocalVariable variable = readVariable(in);
      if (variable.begin < code().instructions.size() && variable.end != noInstruction &&
          isValidFieldDescriptor(variable.descriptor.view())) {
        code().localVariables.push_back(variable);
      }
    }
    in.expectEnd();
  }

  void readVariableTypes(ByteReader in) {
    for (unsigned count = in.u2(); count > 0; --count) {
      const LocalVariable row = readVariable(in);
      genericSignatures_[{row.begin, row.end, row.slot}] = row.descriptor;
    }
    in.expectEnd();
  }

  void giveGenericSignatures() {
    for (LocalVariable& variable : code().localVariables) {
      const auto found = genericSignatures_.find({variable.begin, variable.end, variable.slot});
      if (found != genericSignatures_.end()) variable.genericSignature = found->second;
    }
  }

  void giveOrigins(const MemberRef& method, Symbol sourceFile) {
    Origin origin;
    for (InstructionIndex at = 0; at < lineStarts_.size(); ++at) {
      if (at == 0 || lineStarts_[at]) origin = Origin(method, sourceFile, lineStarts_[at].value_or(0));
      code().instructions[at].origin = origin;
    }
  }

  PoolReader& pool_;
  DecodedCode result_;
  std::vector<InstructionIndex> indices_;
  std::vector<std::optional<unsigned>> lineStarts_;
  std::map<std::tuple<InstructionIndex, InstructionIndex, unsigned>, Symbol> genericSignatures_;
};

}  // namespace

DecodedCode readCode(std::string_view content, PoolReader& pool, const MemberRef& method, Symbol sourceFile) {
  return CodeAttributeReader(pool).read(ByteReader(content), method, sourceFile);
}

}  // namespace jopt
