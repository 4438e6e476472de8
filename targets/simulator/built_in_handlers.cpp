#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "classfile/model/descriptor.h"
#include "targets/simulator/machine.h"

namespace jopt {
namespace {

/// The simulator's own heap has no collector, so its handles end with the array type.
constexpr unsigned builtInHandleWords = layout::ArrayType + 1;

/// The return of a handler that leaves these words.
MachineOpcode returnOfWords(unsigned words) {
  return machineOpcode(words == 0 ? Opcode::return_ : words == 1 ? Opcode::ireturn : Opcode::lreturn);
}

/// As Java converts: NaN gives zero, and what is out of range the nearest limit.
template <class To, class From>
To convertedAsInJava(From value) {
  if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>) {
    using Range = std::numeric_limits<To>;
    if (std::isnan(value)) return 0;
    if (value >= static_cast<From>(Range::max())) return Range::max();
    if (value <= static_cast<From>(Range::min())) return Range::min();
  }
  return static_cast<To>(value);
}

}  // namespace

/// The handler takes its stated time, and its stated methods pass through the cache.
void Machine::runBuiltIn(const Operation& operation) {
  if (calls_.isMeasuring()) result_.exact = false;
  // A late fault comes before the first instruction of the handler.
  if (devices_.hasPendingFault()) return;
  const StatedHandler* stated = target_.statedHandler(operation.opcode);
  if (stated == nullptr) return executePlainly(operation);

  std::vector<CachedCode>& methods = statedCode_[operation.opcode];
  for (std::size_t i = methods.size(); i < stated->methodWords.size(); ++i)
    methods.push_back({stated->methodWords[i]});
  fetch(methods.front(), operation.opcode);
  for (std::size_t i = 1; i < methods.size() && i <= stated->innerCalls; ++i) {
    fetch(methods[i], machineOpcode(Opcode::invokestatic));
    fetch(methods.front(), machineOpcode(Opcode::ireturn));
  }
  spent_.cycles += stated->cycles;
  if (operation.opcode != machineOpcode(Opcode::athrow)) {
    fetch(*routine_->code, returnOfWords(stackEffectOf(currentInstruction()).pushedWords));
  }
  executePlainly(operation);
}

void Machine::chargeSteps(const Operation& operation, std::uint64_t steps) {
  if (const StatedHandler* stated = target_.statedHandler(operation.opcode))
    spent_.cycles += steps * stated->cyclesPerStep;
}

const Instruction& Machine::currentInstruction() {
  if (!routine_->method || !routine_->method->code) stopAtUnimplemented(next_[-1]);
  return routine_->method->code->instructions[next_ - 1 - routine_->code->operations.data()];
}

template <class T>
T Machine::takeAs() {
  if constexpr (sizeof(T) == sizeof(Word)) {
    return std::bit_cast<T>(take());
  } else {
    return std::bit_cast<T>(takeLong());
  }
}

template <class T>
void Machine::pushAs(T value) {
  if constexpr (sizeof(T) == sizeof(Word)) {
    push(std::bit_cast<Word>(value));
  } else {
    pushLong(std::bit_cast<std::uint64_t>(value));
  }
}

template <class T>
void Machine::compute(Opcode integerForm) {
  const T right = takeAs<T>();
  if constexpr (std::is_floating_point_v<T>) {
    if (integerForm == Opcode::ineg) return pushAs(-right);
    const T left = takeAs<T>();
    if (integerForm == Opcode::iadd) return pushAs(left + right);
    if (integerForm == Opcode::isub) return pushAs(left - right);
    if (integerForm == Opcode::imul) return pushAs(left * right);
    pushAs<T>(integerForm == Opcode::idiv ? left / right : std::fmod(left, right));
  } else {
    using Bits = std::make_unsigned_t<T>;
    const T left = takeAs<T>();
    if (integerForm == Opcode::imul) return pushAs<Bits>(static_cast<Bits>(left) * static_cast<Bits>(right));
    if (right == 0) return raise(HardwareFault::DivisionByZero);
    // The least number has no negative, and dividing it by -1 traps on the host.
    if (right == -1) return pushAs<Bits>(integerForm == Opcode::idiv ? -static_cast<Bits>(left) : 0);
    pushAs<T>(integerForm == Opcode::idiv ? left / right : left % right);
  }
}

template <class From>
void Machine::convert(Type to) {
  const From value = takeAs<From>();
  if (to == Type::Int) pushAs(convertedAsInJava<std::int32_t>(value));
  if (to == Type::Long) pushAs(convertedAsInJava<std::int64_t>(value));
  if (to == Type::Float) pushAs(convertedAsInJava<float>(value));
  if (to == Type::Double) pushAs(convertedAsInJava<double>(value));
}

template <class T>
void Machine::compare(Word unordered) {
  const T right = takeAs<T>();
  const T left = takeAs<T>();
  push(left < right ? -1 : left > right ? 1 : left == right ? 0 : unordered);
}

/// The instructions that JOP leaves to its runtime, unless its description says otherwise.
void Machine::executeHandled(const Operation& operation, MachineOpcode action) {
  using enum Opcode;
  const auto opcode = static_cast<Opcode>(action);
  // Each family goes int, long, float, double.
  const auto withType = [&](unsigned type, const auto& use) {
    if (type == 0) return use(Word());
    if (type == 1) return use(std::int64_t());
    if (type == 2) return use(float());
    return use(double());
  };
  if (isBetween(opcode, iadd, dneg)) {
    const unsigned type = (action - machineOpcode(iadd)) % 4;
    return withType(type, [&]<class T>(T) { compute<T>(opcodeAfter(opcode, -static_cast<int>(type))); });
  }
  if (isBetween(opcode, i2l, d2f)) {
    const unsigned from = (action - machineOpcode(i2l)) / 3;
    const unsigned other = (action - machineOpcode(i2l)) % 3;
    return withType(from,
                    [&]<class T>(T) { convert<T>(static_cast<Type>(other < from ? other : other + 1)); });
  }
  switch (opcode) {
    case i2b: return push(static_cast<Word>(static_cast<std::uint32_t>(take()) << 24) >> 24);
    case i2s: return push(static_cast<std::int16_t>(take()));
    case fcmpl: return compare<float>(-1);
    case fcmpg: return compare<float>(1);
    case dcmpl: return compare<double>(-1);
    case dcmpg: return compare<double>(1);
    case tableswitch:
    case lookupswitch: return selectCase(operation);
    default: break;
  }
  // The rest needs the simulator's own heap.
  if (image_.hasRuntime) stopAtUnimplemented(operation);
  switch (opcode) {
    case new_:
      spent_.allocatedWords += allocatedWords(operation);
      return push(
          allocate(allocatedWords(operation), static_cast<Word>(operation.operand + layout::ClassWords)));
    case newarray:
    case anewarray:
    case multianewarray: return allocateArrays(operation);
    case checkcast:
    case instanceof: return testType(operation);
    case athrow: return top_[0] == 0 ? raise(HardwareFault::NullPointer) : throwException(take(), &operation);
    default: stopAtUnimplemented(operation);
  }
}

void Machine::selectCase(const Operation& operation) {
  const Word key = take();
  const Address table = operation.operand;
  Word distance = peek(table);
  if (operation.opcode == machineOpcode(Opcode::tableswitch)) {
    if (key >= peek(table + 1) && key <= peek(table + 2)) distance = peek(table + 3 + key - peek(table + 1));
  } else {
    const Address pairs = peek(table + 1);
    Address pair = 0;
    while (pair < pairs && peek(table + 2 + 2 * pair) != key) ++pair;
    if (pair < pairs) distance = peek(table + 3 + 2 * pair);
    chargeSteps(operation, pair);
  }
  next_ = routine_->code->at(static_cast<std::uint32_t>(distance) + operation.offset);
}

void Machine::allocateArrays(const Operation& operation) {
  const Instruction& instruction = currentInstruction();
  spent_.allocatedWords += allocatedWords(operation);
  const bool hasRows = instruction.opcode == Opcode::multianewarray;
  const Word rowLength = hasRows ? take() : 0;
  const Word length = take();
  if (length < 0 || rowLength < 0) return throwNew("java/lang/NegativeArraySizeException");
  if (instruction.opcode == Opcode::newarray)
    return push(allocateArray(primitiveArrayClass(instruction.immediate), length));
  if (!hasRows)
    return push(allocateArray(Symbol("[" + descriptorOfClass(instruction.className()).str()), length));

  const Word array = allocateArray(instruction.className(), length);
  const Symbol rowClass(instruction.className().view().substr(1));
  for (Word row = 0; row < length; ++row) write(peek(array) + row, allocateArray(rowClass, rowLength));
  chargeSteps(operation, length);
  push(array);
}

void Machine::testType(const Operation& operation) {
  const Word object = top_[0];
  const Symbol wanted = currentInstruction().className();
  unsigned steps = 0;
  const bool matches =
      isArray(object) ? image_.program->isSubtype(arrayClasses_[peek(object + layout::ArrayType) - 1], wanted)
                      : !isArrayClass(wanted) && isInstance(object, operation.operand, steps);
  chargeSteps(operation, steps);
  if (operation.opcode == machineOpcode(Opcode::instanceof)) {
    top_[0] = matches ? 1 : 0;
  } else if (object != 0 && !matches) {
    throwNew("java/lang/ClassCastException");
  }
}

void Machine::throwException(Word exception, const Operation* athrow) {
  const std::optional<Catch> caught = findCatch(exception);
  if (!caught) {
    noteUncaught(exception);
    throw Stopped();
  }
  lastFault_.clear();
  lateFaultTrace_.clear();
  if (athrow) chargeSteps(*athrow, caught->steps);
  const CallStack::Frame catcher = calls_.frames()[caught->frame];
  const std::uint64_t reloadCycles = fetch(*catcher.routine->code, machineOpcode(Opcode::areturn));
  while (calls_.frames().size() > caught->frame + 1) {
    if ((peek(calls_.frames().back().routine->code->exceptionTable) & layout::synchronizedBit) != 0)
      releaseLock();
    calls_.pop({.unwound = true, .reloadCycles = reloadCycles});
  }
  top_ = stack_ + catcher.top;
  locals_ = top_ + 1 - linkWords - catcher.routine->localWords - catcher.routine->argumentWords;
  push(exception);
  enter(*catcher.routine, caught->offset);
}

/// For a check that has failed, which bounds assume away. Observers see it as a fault with no method.
void Machine::throwNew(std::string_view className) {
  if (calls_.isMeasuring()) result_.exact = false;
  calls_.push(nullptr, top_ - stack_, Cause::Fault, next_ - 1 - routine_->code->operations.data(), {});
  calls_.pop({});
  throwException(allocateObject(className), nullptr);
}

Word Machine::allocate(std::uint64_t words, Word tableOrLength, Symbol arrayClass) {
  if (heap_ + builtInHandleWords + words > memory_.size()) {
    stop(End::Fault, "out of memory: there is no collector without JOP's runtime; see --set memory-bytes");
  }
  const Address handle = heap_;
  heap_ += builtInHandleWords + words;
  memory_[handle + layout::Content] = static_cast<Word>(handle + builtInHandleWords);
  memory_[handle + layout::TableOrLength] = tableOrLength;
  if (!arrayClass.empty()) {
    if (std::ranges::count(arrayClasses_, arrayClass) == 0) arrayClasses_.push_back(arrayClass);
    memory_[handle + layout::ArrayType] =
        static_cast<Word>(std::ranges::find(arrayClasses_, arrayClass) - arrayClasses_.begin() + 1);
  }
  return static_cast<Word>(handle);
}

Word Machine::allocateObject(std::string_view className) {
  for (const auto& [structure, name] : image_.classes) {
    if (name == className)
      return allocate(peek(structure + layout::InstanceWords),
                      static_cast<Word>(structure + layout::ClassWords));
  }
  stop(End::Fault, fmt::format("the class {} is missing", displayName(Symbol(className))));
}

Word Machine::allocateArray(Symbol arrayClass, Word length) {
  const std::uint64_t elementWords = arrayClass == "[J" || arrayClass == "[D" ? 2 : 1;
  return allocate(length * elementWords, length, arrayClass);
}

}  // namespace jopt
