#include <algorithm>
#include <functional>

#include "classfile/model/descriptor.h"
#include "targets/simulator/machine.h"

namespace jopt {
namespace {

/// The bits of an index that the hardware's bounds check sees.
constexpr Address checkedIndexMask = (1 << 23) - 1;
// The microcode keeps its registers at the start of the stack's memory.
constexpr Word structureRegister = 0;
constexpr Word poolRegister = 1;

}  // namespace

[[gnu::always_inline]] inline std::optional<Address> Machine::fieldAddress(Word object, Word offset) {
  if (object != 0) [[likely]] {
    const Address address = static_cast<Address>(peek(object)) + offset;
    return address - moving_.from < moving_.words ? address + moving_.distance : address;
  }
  failNullCheck();
  return std::nullopt;
}

[[gnu::always_inline]] inline std::optional<Address> Machine::elementAddress(Word array, Word index,
                                                                             unsigned words) {
  const Address checked = words == 1 ? index & checkedIndexMask : index;
  if (array == 0 || checked < static_cast<Address>(peek(array + layout::TableOrLength))) [[likely]] {
    return fieldAddress(array, static_cast<Word>(checked * words));
  }
  return failBoundsCheck(array, checked, checked > checkedIndexMask / 2);
}

/// There is no address after a fault, whose handler does not come back.
[[gnu::always_inline]] inline void Machine::loadFrom(std::optional<Address> address, unsigned words) {
  for (unsigned word = 0; address && word < words; ++word) push(read(*address + word));
}

[[gnu::always_inline]] inline void Machine::storeTo(std::optional<Address> address, const Word* value,
                                                    unsigned words) {
  for (unsigned word = 0; address && word < words; ++word) write(*address + word, value[word]);
}

/// Returns false when the simulator's own method is to run.
[[gnu::always_inline]] inline bool Machine::execute(const Operation& operation, MachineOpcode action) {
  const Word operand = operation.operand;
  // Unsigned arithmetic wraps as Java's does.
  const auto binary = [&](auto apply) {
    --top_;
    top_[0] =
        static_cast<Word>(apply(static_cast<std::uint32_t>(top_[0]), static_cast<std::uint32_t>(top_[1])));
  };
  const auto binaryLong = [&](auto apply) {
    const std::uint64_t right = takeLong();
    pushLong(apply(static_cast<std::uint64_t>(takeLong()), right));
  };
  const auto branchIf = [&](auto holds, int operands) {
    top_ -= operands;
    if (holds(top_[1], operands == 2 ? top_[2] : 0)) next_ += operand;
  };

  using enum Opcode;
  switch (static_cast<Opcode>(action)) {
    case nop: break;
    case ldc: push(operand); break;
    case ldc2_w: push(operand), push(operation.second); break;
    case iload: push(locals_[operand]); break;
    case lload: push(locals_[operand]), push(locals_[operand + 1]); break;
    case istore: locals_[operand] = take(); break;
    case lstore: locals_[operand + 1] = take(), locals_[operand] = take(); break;
    case iinc:
      locals_[operand] = static_cast<Word>(static_cast<std::uint32_t>(locals_[operand]) + operation.second);
      break;

    case iaload: top_ -= 2, loadFrom(elementAddress(top_[1], top_[2], 1), 1); break;
    case laload: top_ -= 2, loadFrom(elementAddress(top_[1], top_[2], 2), 2); break;
    case iastore: top_ -= 3, storeTo(elementAddress(top_[1], top_[2], 1), top_ + 3, 1); break;
    case lastore: top_ -= 4, storeTo(elementAddress(top_[1], top_[2], 2), top_ + 3, 2); break;
    case arraylength: top_[0] = peek(static_cast<Address>(top_[0]) + layout::TableOrLength); break;
    case getstatic: push(peek(operand)); break;
    case putstatic: write(operand, take()); break;
    case getfield: loadFrom(fieldAddress(take(), operand), 1); break;
    case putfield: top_ -= 2, storeTo(fieldAddress(top_[1], operand), top_ + 2, 1); break;

    case pop: --top_; break;
    case pop2: top_ -= 2; break;
    case dup: push(top_[0]); break;
    case dup_x1: insertCopy(1, 1); break;
    case dup_x2: insertCopy(1, 2); break;
    case dup2: insertCopy(2, 0); break;
    case dup2_x1: insertCopy(2, 1); break;
    case dup2_x2: insertCopy(2, 2); break;
    case swap: std::swap(top_[0], top_[-1]); break;

    case iadd: binary(std::plus()); break;
    case isub: binary(std::minus()); break;
    case imul: binary(std::multiplies()); break;
    case iand: binary(std::bit_and()); break;
    case ior: binary(std::bit_or()); break;
    case ixor: binary(std::bit_xor()); break;
    case ishl: binary([](std::uint32_t value, std::uint32_t count) { return value << count % 32; }); break;
    case iushr: binary([](std::uint32_t value, std::uint32_t count) { return value >> count % 32; }); break;
    case ishr: binary([](Word value, std::uint32_t count) { return value >> count % 32; }); break;
    case ineg: top_[0] = static_cast<Word>(-static_cast<std::uint32_t>(top_[0])); break;
    case i2c: top_[0] &= 0xFFFF; break;

    case ladd: binaryLong(std::plus()); break;
    case lsub: binaryLong(std::minus()); break;
    case land: binaryLong(std::bit_and()); break;
    case lor: binaryLong(std::bit_or()); break;
    case lxor: binaryLong(std::bit_xor()); break;
    case lneg: pushLong(-static_cast<std::uint64_t>(takeLong())); break;
    case lshl:
    case lshr:
    case lushr: shiftLong(operation); break;
    case lcmp: compareLongs(operation); break;
    case i2l: pushLong(take()); break;
    case l2i: push(static_cast<Word>(takeLong())); break;

    case ifnull:
    case ifeq: branchIf(std::equal_to(), 1); break;
    case ifnonnull:
    case ifne: branchIf(std::not_equal_to(), 1); break;
    case iflt: branchIf(std::less(), 1); break;
    case ifge: branchIf(std::greater_equal(), 1); break;
    case ifgt: branchIf(std::greater(), 1); break;
    case ifle: branchIf(std::less_equal(), 1); break;
    case if_acmpeq:
    case if_icmpeq: branchIf(std::equal_to(), 2); break;
    case if_acmpne:
    case if_icmpne: branchIf(std::not_equal_to(), 2); break;
    case if_icmplt: branchIf(std::less(), 2); break;
    case if_icmpge: branchIf(std::greater_equal(), 2); break;
    case if_icmpgt: branchIf(std::greater(), 2); break;
    case if_icmple: branchIf(std::less_equal(), 2); break;
    case goto_: next_ += operand; break;

    case invokestatic:
    case invokespecial: invoke(operand, operation.opcode); break;
    case invokevirtual:
    case invokeinterface: invokeThroughTable(operation); break;
    case return_: leave(operation, 0); break;
    case ireturn:
    case freturn:
    case areturn: leave(operation, 1); break;
    case lreturn:
    case dreturn: leave(operation, 2); break;

    case monitorenter: --top_, takeLock(operation); break;
    case monitorexit: --top_, releaseLock(), takePath(operation, lockDepth_ == 0 ? 0 : 1); break;

    default:
      if (action == action::resumeHost) return false;
      executeAdded(operation, action);
  }
  return true;
}

void Machine::interpret() {
  for (;;) {
    if (spent_.cycles >= deadline_ || static_cast<std::size_t>(top_ - stack_) > stackPeak_) [[unlikely]] {
      attend();
      if (sharesMemory_) {
        do stepOtherCores();
        while (spent_.cycles < lastCycle_ && awaitsLock());
        fitToPhase(next_->opcode);
      }
    }
    const Operation& operation = *next_++;
    spent_.cycles += operation.cycles;
    if (!execute(operation, operation.action)) return;
    ++instructions_;
  }
}

void Machine::step() {
  attend();
  if (awaitsLock()) return;
  fitToPhase(next_->opcode);
  const Operation& operation = *next_++;
  spent_.cycles += operation.cycles;
  isIdle_ |= !execute(operation, operation.action);
}

/// The load is made all the same, since it may fault.
void Machine::readInput(const Operation& operation) {
  execute(operation, static_cast<MachineOpcode>(operation.second));
  if (devices_.hasPendingFault()) return;
  const Field& field = *image_.program->resolveField(currentInstruction().member());
  const bool isWide = wordsOf(typeOfDescriptor(field.descriptor)) == 2;
  const std::int64_t value = environment_->readField(field, isWide ? takeLong() : take(), inputTime());
  isWide ? pushLong(value) : push(static_cast<Word>(value));
}

/// Gives a software bytecode its meaning.
void Machine::executePlainly(const Operation& operation) {
  execute(operation, plainActionOf(operation.opcode));
}

/// JOP's own opcodes, and the actions that are no opcodes.
void Machine::executeAdded(const Operation& operation, MachineOpcode action) {
  const Word operand = operation.operand;
  switch (action) {
    case action::callHandler: return callHandler(operation);
    case action::builtIn: return runBuiltIn(operation);
    case action::readInput: return readInput(operation);
    case action::spin: return spin(operation);

    case jop::read:
    case jop::readMemory:
    case jop::getStaticAt: return push(read(take()));
    case jop::write:
    case jop::writeMemory:
    case jop::putStaticAt: return top_ -= 2, write(top_[2], top_[1]);
    case jop::getFieldAt: return top_ -= 2, loadFrom(fieldAddress(top_[1], top_[2]), 1);
    case jop::putFieldAt: return top_ -= 3, storeTo(fieldAddress(top_[1], top_[2]), top_ + 3, 1);
    case jop::getStaticLong: return loadFrom(operand, 2);
    case jop::putStaticLong: return top_ -= 2, storeTo(operand, top_ + 1, 2);
    case jop::getFieldLong: return loadFrom(fieldAddress(take(), operand), 2);
    case jop::putFieldLong: return top_ -= 3, storeTo(fieldAddress(top_[1], operand), top_ + 2, 2);
    case jop::copyWord: return top_ -= 3, copyWord(operation, top_[1], top_[2], top_[3]);

    case jop::readStack: return push(stackWord(take()));
    case jop::writeStack: top_ -= 2, stackWord(top_[2]) = top_[1], unspilled_.clear(); return;
    case jop::getSp: return push(static_cast<Word>(top_ - stack_));
    case jop::setSp:
      top_ = stackPointer(top_[0]);
      unspilled_.rememberAbove(top_);
      return updateDeadline();
    case jop::getVp: return push(static_cast<Word>(locals_ - stack_));
    case jop::setVp: locals_ = stackPointer(take()); return;
    case jop::saveStack: return top_ -= 3, copyStack(operation, top_[2], top_[1], top_[3]);
    case jop::restoreStack: return top_ -= 3, copyStack(operation, top_[1], top_[2], top_[3]);

    case jop::invalidate:
    case jop::reinterpret: return;
    case jop::conditionalMove: return top_ -= 3, push(top_[3] != 0 ? top_[1] : top_[2]);
    case jop::invokeAddress: return invoke(take(), operation.opcode);
    case jop::invokeSuper: return invokeThroughTable(operation);
    default: return executeHandled(operation, action);
  }
}

/// Copies the top `words` to beneath the `below` words under them.
void Machine::insertCopy(int words, int below) {
  Word* const first = top_ + 1 - words - below;
  std::copy_backward(first, top_ + 1, top_ + 1 + words);
  top_ += words;
  std::copy_n(top_ + 1 - words, words, first);
}

void Machine::shiftLong(const Operation& operation) {
  const unsigned count = take() & 63;
  const std::int64_t value = takeLong();
  const auto bits = static_cast<std::uint64_t>(value);
  const auto opcode = static_cast<Opcode>(operation.opcode);
  pushLong(opcode == Opcode::lshl ? bits << count : opcode == Opcode::lushr ? bits >> count : value >> count);
  takePath(operation, count == 0 ? 2 : count / 32);
}

void Machine::compareLongs(const Operation& operation) {
  const std::int64_t right = takeLong();
  const std::int64_t left = takeLong();
  push(left < right ? -1 : left > right ? 1 : 0);
  if ((left < 0) == (right < 0)) return takePath(operation, left == right ? 1 : 0);
  takePath(operation, left < 0 ? 2 : 3);
}

/// An instruction is charged its dearest path before it runs.
void Machine::takePath(const Operation& operation, std::size_t path) {
  const std::vector<std::uint64_t>& paths = timings_[operation.opcode]->paths;
  if (path < paths.size())
    spent_.cycles -= path == 0 && timings_[operation.opcode]->accesses
                         ? 0
                         : operation.cycles - phased_.saving - paths[path];
}

void Machine::takeLock(const Operation& operation) {
  takePath(operation, lockDepth_++ == 0 ? 0 : 1);
  devices_.enableInterrupts(false);
}

void Machine::releaseLock() {
  if (sharesMemory_) locks_->release(top_[1], core_);
  if (--lockDepth_ != 0) return;
  devices_.enableInterrupts(true);
  updateDeadline();
}

/// A negative position ends the copying of an object.
void Machine::copyWord(const Operation& operation, Address to, Address from, Word position) {
  moving_ = {from, position < 0 ? 0 : static_cast<Address>(position) + 1, to - from};
  if (position >= 0) write(to + position, read(from + position));
  takePath(operation, position >= 0 ? 0 : 1);
}

void Machine::copyStack(const Operation& operation, Word array, Word start, Word words) {
  const bool saves = operation.opcode == jop::saveStack;
  Word* const first = stackPointer(start);
  if (words < 1 || words > stack_ + stackEnd_ + 1 - first)
    stop(End::Fault, "a copy of the stack reaches beyond it");
  spent_.cycles += words * timings_[operation.opcode]->cyclesPerWord;
  if (!saves) unspilled_.clear();
  const Address content = peek(array);
  for (Word i = 0; i < words; ++i) {
    if (saves) write(content + i, first[i]);
    if (!saves) first[i] = read(content + i);
  }
  if (start != stackStart) return;
  if (saves) calls_.noteSaved(array);
  if (!saves && calls_.noteRestored(array)) pushResumedFrame();
}

Word& Machine::stackWord(Word address) {
  stack_[structureRegister] = static_cast<Word>(routine_->structure);
  stack_[poolRegister] = static_cast<Word>(routine_->pool);
  return *stackPointer(address);
}

}  // namespace jopt
