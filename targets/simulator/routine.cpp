#include "targets/simulator/routine.h"

#include <algorithm>
#include <bit>

#include "targets/description/description.h"

namespace jopt {
namespace {

constexpr unsigned shortFormsPerType = 4;

/// Of the families of loads and stores that go int, long, float, double, reference.
bool movesTwoWords(unsigned family) {
  return family == 1 || family == 3;
}

class MachineCodeReader {
 public:
  MachineCodeReader(std::span<const Word> memory, Address code, unsigned bytes, Address pool)
      : memory_(memory), code_(code), bytes_(bytes), pool_(pool) {}

  bool atEnd() const { return position_ >= bytes_; }

  /// A jump has its target's offset as its operand.
  Operation next() {
    Operation operation{.offset = static_cast<std::uint16_t>(position_)};
    operation.opcode = take(1);
    const auto opcode = static_cast<Opcode>(operation.opcode);
    if (isPush(opcode)) {
      readConstant(opcode, operation);
    } else if (isLocalLoad(opcode) || isLocalStore(opcode)) {
      const Opcode firstShort = isLocalLoad(opcode) ? Opcode::iload_0 : Opcode::istore_0;
      operation.operand =
          opcode < firstShort ? take(1) : (operation.opcode - machineOpcode(firstShort)) % shortFormsPerType;
    } else if (isConditionalBranch(opcode) || opcode == Opcode::goto_) {
      operation.operand = operation.offset + static_cast<std::int16_t>(take(2));
    } else if (isSwitch(opcode)) {
      skipTable(opcode, operation);
    } else if (isFieldAccess(opcode) ||
               (operation.opcode >= jop::getStaticReference && operation.opcode <= jop::putFieldLong)) {
      operation.operand = take(2);
    } else {
      readOtherOperands(opcode, operation);
    }
    return operation;
  }

 private:
  void readConstant(Opcode opcode, Operation& operation) {
    const int distance = operation.opcode - machineOpcode(Opcode::iconst_0);
    if (isBetween(opcode, Opcode::iconst_m1, Opcode::iconst_5)) operation.operand = distance;
    switch (opcode) {
      case Opcode::lconst_1: operation.second = 1; break;
      case Opcode::fconst_1: operation.operand = std::bit_cast<Word>(1.0F); break;
      case Opcode::fconst_2: operation.operand = std::bit_cast<Word>(2.0F); break;
      case Opcode::dconst_1:
        operation.operand = static_cast<Word>(std::bit_cast<std::int64_t>(1.0) >> 32);
        break;
      case Opcode::bipush: operation.operand = static_cast<Word>(take(1) << 24) >> 24; break;
      case Opcode::sipush: operation.operand = static_cast<std::int16_t>(take(2)); break;
      case Opcode::ldc: operation.operand = wordAt(pool_ + take(1)); break;
      case Opcode::ldc_w:
      case Opcode::ldc2_w: {
        const Address constant = pool_ + take(2);
        operation.operand = wordAt(constant);
        operation.second = wordAt(constant + 1);
        break;
      }
      default: break;
    }
  }

  void skipTable(Opcode opcode, Operation& operation) {
    position_ = (position_ + 3) / 4 * 4;
    operation.operand = static_cast<Word>(code_ + position_ / 4);
    take(4);
    const std::uint32_t first = take(4);
    const std::uint64_t words =
        opcode == Opcode::tableswitch ? std::uint64_t{take(4) - first} + 1 : std::uint64_t{first} * 2;
    position_ = std::min<std::uint64_t>(position_ + 4 * words, bytes_);
  }

  void readOtherOperands(Opcode opcode, Operation& operation) {
    if (opcode == Opcode::iinc || opcode == Opcode::newarray) operation.operand = take(1);
    if (opcode == Opcode::iinc) operation.second = static_cast<Word>(take(1) << 24) >> 24;
    if (isInvoke(opcode) || operation.opcode == jop::invokeSuper || opcode == Opcode::new_ ||
        opcode == Opcode::anewarray || opcode == Opcode::checkcast || opcode == Opcode::instanceof ||
        opcode == Opcode::multianewarray) {
      operation.operand = wordAt(pool_ + take(2));
    }
    if (opcode == Opcode::multianewarray) operation.second = take(1);
    if (opcode == Opcode::invokeinterface) take(2);
    while (operation.opcode == layout::unlinkedOpcode && !atEnd() && peek() == layout::unlinkedFiller)
      ++position_;
  }

  std::uint32_t peek() const {
    return static_cast<std::uint32_t>(wordAt(code_ + position_ / 4)) >> (24 - 8 * (position_ % 4)) & 0xFF;
  }

  std::uint32_t take(unsigned bytes) {
    std::uint32_t value = 0;
    for (; bytes > 0; --bytes, ++position_) value = value << 8 | peek();
    return value;
  }

  Word wordAt(Address address) const { return address < memory_.size() ? memory_[address] : 0; }

  std::span<const Word> memory_;
  Address code_;
  unsigned bytes_;
  Address pool_;
  unsigned position_ = 0;
};

void price(Operation& operation, const Target& target, bool hasRuntime) {
  const Timing* timing = target.description().timings[operation.opcode].get();
  if (timing == nullptr) {
    operation.action = operation.opcode == action::resumeHost ? action::resumeHost : action::unimplemented;
    return;
  }
  operation.cycles = timing->dearest;
  operation.action = plainActionOf(operation.opcode);
  if (timing->isSoftware) operation.action = hasRuntime ? action::callHandler : action::builtIn;
}

}  // namespace

MachineOpcode plainActionOf(MachineOpcode opcode) {
  using enum Opcode;
  const auto standard = static_cast<Opcode>(opcode);
  if (isPush(standard)) {
    const bool isTwoWords = isBetween(standard, lconst_0, lconst_1) ||
                            isBetween(standard, dconst_0, dconst_1) || standard == ldc2_w;
    return machineOpcode(isTwoWords ? ldc2_w : ldc);
  }
  if (isLocalLoad(standard) || isLocalStore(standard)) {
    const Opcode first = isLocalLoad(standard) ? iload : istore;
    const unsigned position = opcode - machineOpcode(first);
    const unsigned family = position < 5 ? position : (position - 5) / shortFormsPerType;
    return machineOpcode(opcodeAfter(first, movesTwoWords(family) ? 1 : 0));
  }
  if (isArrayLoad(standard) || isArrayStore(standard)) {
    const Opcode first = isArrayLoad(standard) ? iaload : iastore;
    return machineOpcode(opcodeAfter(first, movesTwoWords(opcode - machineOpcode(first)) ? 1 : 0));
  }
  if (opcode >= jop::getStaticReference && opcode <= jop::putFieldReference) {
    return machineOpcode(opcodeAfter(getstatic, opcode - jop::getStaticReference));
  }
  return opcode;
}

RoutineCode decode(std::span<const Word> memory, Address code, unsigned words, Address pool,
                   const Target& target, bool hasRuntime) {
  RoutineCode decoded;
  decoded.words = words;
  decoded.exceptionTable = code + words;
  std::vector<Operation>& operations = decoded.operations;
  for (MachineCodeReader reader(memory, code, 4 * words, pool); !reader.atEnd();) {
    price(operations.emplace_back(reader.next()), target, hasRuntime);
  }
  decoded.indexAtOffset.assign(4 * words, operations.size());
  for (std::size_t index = 0; index < operations.size(); ++index)
    decoded.indexAtOffset[operations[index].offset] = index;
  operations.push_back({.offset = static_cast<std::uint16_t>(4 * words)});

  for (Operation& operation : operations) {
    const auto opcode = static_cast<Opcode>(operation.opcode);
    if (!isConditionalBranch(opcode) && opcode != Opcode::goto_) continue;
    operation.operand = static_cast<Word>(decoded.at(operation.operand) - (&operation + 1));
    if (opcode == Opcode::goto_ && operation.operand == -1) operation.action = action::spin;
  }
  return decoded;
}

}  // namespace jopt
