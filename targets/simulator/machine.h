#pragma once

#include <array>
#include <deque>
#include <memory>
#include <set>

#include "targets/description/description.h"
#include "targets/simulator/call_stack.h"
#include "targets/simulator/devices.h"
#include "targets/simulator/lock_table.h"
#include "targets/simulator/unspilled_words.h"

namespace jopt {

/// JOP with its memory and devices. machine.cpp runs a program and ends it, interpreter.cpp has the
/// instructions, machine_calls.cpp the frames, machine_faults.cpp the checks that fail,
/// machine_inputs.cpp what comes from the environment, and
/// built_in_handlers.cpp and built_in_library.cpp stand in for a runtime that is not there.
class Machine final : public MachineState {
 public:
  Machine(const Image& image, const Target& target, const RunOptions& options, unsigned core = 0);
  RunResult run() &&;

  std::uint64_t cycles() const override { return spent_.cycles; }
  ContextId context() const override { return calls_.context(); }
  ContextClock clock() const override { return calls_.clock(); }
  std::uint64_t stackPeak() const override { return stackPeak_ - firstTop; }
  std::uint64_t timerCycle() const override { return devices_.timerCycle(); }
  Word local(unsigned slot) const override { return locals_[slot]; }
  Word operand(unsigned depth) const override { return *(top_ - depth); }
  std::optional<Word> arrayLength(Word reference) const override;
  Symbol classOf(Word reference) const override;

 private:
  using Cause = ActiveCall::Cause;
  using End = RunResult::End;

  /// Below this are the microcode's variables and constants.
  static constexpr Word stackStart = 64;
  static constexpr Word firstTop = stackStart + ImageFormat::stackRegisters;
  /// The caller's stack pointer, offset, locals, pool and method structure.
  static constexpr int linkWords = 5;
  /// More than one instruction can reach beyond a valid pointer into the stack, which is checked between
  /// them.
  static constexpr int stackMargin = 512;
  /// Of an address. The scratchpad and the devices have it, and the devices the next lower one too.
  static constexpr Address onChipBit = 1 << 22;

  /// Thrown to leave the interpreter for good.
  struct Stopped {};

  /// Where an exception is caught.
  struct Catch {
    std::size_t frame;
    unsigned offset;
    unsigned steps;  ///< The frames and the rows of their tables that were passed.
  };

  // machine.cpp
  void loadMemory();
  void runProgram();
  std::vector<Word> callFromHost(Address structure, const DirectCall& call);
  void setCache(const CacheState& state);
  Address structureOf(const Method& method) const;
  void attend();
  void updateDeadline();
  std::uint64_t onChipSaving(MachineOpcode opcode) const;
  void spin(const Operation& operation);
  bool accessUnspilledWord();
  Word readElsewhere(Address address);
  void writeElsewhere(Address address, Word value);
  void storeBeyondMemory(Address address, Word value);
  void noteEnd(End end, std::string problem);
  [[noreturn]] void stop(End end, std::string problem);
  [[noreturn]] void stopAtUnimplemented(const Operation& operation);
  std::vector<std::string> trace() const;

  // interpreter.cpp
  void interpret();
  /// One instruction of a further core, or a cycle of its wait.
  void step();
  bool execute(const Operation& operation, MachineOpcode action);
  void executePlainly(const Operation& operation);
  void executeAdded(const Operation& operation, MachineOpcode action);
  void insertCopy(int words, int below);
  void shiftLong(const Operation& operation);
  void compareLongs(const Operation& operation);
  void takePath(const Operation& operation, std::size_t path);
  void releaseLock();
  void takeLock(const Operation& operation);
  void copyWord(const Operation& operation, Address to, Address from, Word position);
  void copyStack(const Operation& operation, Word array, Word start, Word words);
  void loadFrom(std::optional<Address> address, unsigned words);
  void storeTo(std::optional<Address> address, const Word* value, unsigned words);
  std::optional<Address> fieldAddress(Word object, Word offset);
  std::optional<Address> elementAddress(Word array, Word index, unsigned words);
  Word& stackWord(Word address);

  // machine_calls.cpp
  const Routine& routineAt(Address structure);
  const Routine& addRoutine(Address structure);
  void invoke(Address structure, MachineOpcode opcode, Cause cause = Cause::Invoke);
  void invokeWithoutCode(const Routine& callee);
  void invokeThroughTable(const Operation& operation);
  void callHandler(const Operation& operation);
  void leave(const Operation& operation, int resultWords);
  void enter(const Routine& routine, std::uint32_t offset);
  void pushResumedFrame();
  std::uint64_t fetch(CachedCode& code, MachineOpcode opcode);
  Word* stackPointer(Word address);
  std::optional<Catch> findCatch(Word exception);
  bool isInstance(Word object, Address type, unsigned& steps) const;
  InstructionIndex placeIn(std::size_t frame) const;

  std::uint64_t allocatedWords(const Operation& operation) const;

  // machine_cores.cpp
  /// Charges an opcode that is not in the code.
  void charge(MachineOpcode opcode);
  /// Takes off what the next instruction saves over its worst phase.
  void fitToPhase(MachineOpcode opcode);
  bool awaitsLock();
  void startOtherCores();
  void stepOtherCores();
  void addResultsOfOtherCores();

  // machine_inputs.cpp
  void startInputs();
  std::uint64_t inputTime() const { return spent_.cycles - std::min(spent_.cycles, inputOrigin_); }
  void markInputs(Routine& routine);
  void readInput(const Operation& operation);
  void makeFedCalls();
  void beginFedCall(const Routine& callee, MachineOpcode opcode);
  void endFedCall();
  Word placeArray(Symbol arrayClass, std::span<const std::int64_t> elements);
  [[noreturn]] void explore(const std::function<void()>& resume);

  // machine_faults.cpp
  void raise(HardwareFault fault);
  void failCheck(HardwareFault fault, std::uint64_t FaultTiming::* cycles, std::uint64_t lateCycles = 0);
  void failNullCheck() { failCheck(HardwareFault::NullPointer, &FaultTiming::null); }
  std::optional<Address> failBoundsCheck(Word array, Address index, bool isNegative);
  void handleFault(HardwareFault fault);
  void noteUncaught(Word exception);

  // built_in_handlers.cpp
  void runBuiltIn(const Operation& operation);
  void executeHandled(const Operation& operation, MachineOpcode action);
  void chargeSteps(const Operation& operation, std::uint64_t steps);
  template <class T>
  void compute(Opcode integerForm);
  template <class T>
  T takeAs();
  template <class T>
  void pushAs(T value);
  template <class From>
  void convert(Type to);
  template <class T>
  void compare(Word unordered);
  const Instruction& currentInstruction();
  void selectCase(const Operation& operation);
  void allocateArrays(const Operation& operation);
  void testType(const Operation& operation);
  void throwException(Word exception, const Operation* athrow);
  void throwNew(std::string_view className);
  Word allocate(std::uint64_t words, Word tableOrLength, Symbol arrayClass = {});
  Word allocateObject(std::string_view className);
  Word allocateArray(Symbol arrayClass, Word length);
  bool isArray(Word reference) const;

  // built_in_library.cpp
  void createConsoles();
  bool runLibraryMethod(const Method& method);
  bool runBuilderMethod(const Method& method, Word builder, const std::u16string& argument);
  std::optional<std::u16string> textOf(Symbol descriptor, const Word* value) const;

  Word peek(Address address) const { return memory_[address & memoryMask_]; }
  Word read(Address address) {
    return (address & elsewhereMask_) == 0 ? peek(address) : readElsewhere(address);
  }
  void write(Address address, Word value) {
    if ((address & elsewhereMask_) != 0) return writeElsewhere(address, value);
    memory_[address & memoryMask_] = value;
  }

  Word take() { return *top_--; }
  void push(Word value) { *++top_ = value; }
  std::int64_t takeLong() {
    top_ -= 2;
    return static_cast<std::int64_t>(top_[1]) << 32 | static_cast<std::uint32_t>(top_[2]);
  }
  void pushLong(std::uint64_t value) {
    push(static_cast<Word>(value >> 32));
    push(static_cast<Word>(value));
  }

  const Image& image_;
  const Target& target_;
  const std::array<std::shared_ptr<const Timing>, 256>& timings_;
  const RunOptions& options_;

  // The registers.
  const Operation* next_ = nullptr;
  Word* top_ = nullptr;
  Word* locals_ = nullptr;
  const Routine* routine_ = nullptr;
  ContextClock spent_;
  std::uint64_t instructions_ = 0;
  /// The interpreter calls attend() before each instruction from this cycle on.
  std::uint64_t deadline_ = 0;
  std::uint64_t lastCycle_;
  unsigned lockDepth_ = 0;
  const bool sharesMemory_;
  /// Of the running instruction, with several cores.
  struct {
    MachineOpcode opcode = 0;
    std::uint64_t start = 0;
    std::uint64_t saving = 0;
  } phased_;

  const unsigned core_;
  std::shared_ptr<LockTable> locks_;
  RunOptions optionsOfOthers_;
  std::vector<std::unique_ptr<Machine>> others_;
  bool isIdle_ = false;  ///< For good, in an empty loop.

  std::vector<Word> ownMemory_;
  std::span<Word> memory_;  ///< That of the first core.
  Address memoryMask_;
  Address elsewhereMask_;  ///< The bits that put an address on the chip, or beyond the memory.
  std::vector<Word> scratchpad_;
  std::vector<Word> stackMemory_;
  Word* stack_;                       ///< Address 0 of the stack.
  std::size_t stackEnd_;              ///< The highest address that the stack pointer may have.
  std::size_t stackPeak_ = firstTop;  ///< The highest that it has had.
  UnspilledWords unspilled_;
  /// While the collector copies an object, accesses to the words that have moved go to their new place.
  struct {
    Address from = 0;
    Address words = 0;
    Address distance = 0;
  } moving_;

  Devices devices_;
  SimulatedCache cache_;
  CallStack calls_;
  std::vector<const Routine*> routines_;  ///< By the address of the structure.
  std::deque<Routine> routineStore_;
  std::map<Address, RoutineCode> decoded_;
  Address host_ = 0;  ///< The structure of the simulator's own calling method.

  Environment* environment_;
  std::uint64_t inputOrigin_ = UINT64_MAX;
  std::size_t fedDepth_ = 0;  ///< The frames with that of the call that the environment feeds, or zero.
  ContextId fedContext_ = 0;
  bool isExploring_ = false;
  Address mainStructure_ = 0;
  /// Arrays that are passed in lie outside the heap. The oldest make room for new ones.
  Address inputArrays_ = 0;
  Address inputArrayWords_ = 0;
  Address nextInputArray_ = 0;
  std::unordered_map<Address, Word> furtherMemory_;

  Address heap_ = 0;
  std::vector<Symbol> arrayClasses_;
  std::array<std::vector<CachedCode>, 256> statedCode_;
  std::map<Word, std::u16string> builders_;

  std::string lastFault_;  ///< Until its exception has been thrown.
  /// Where a load past the end was, from then until something catches its late fault.
  std::vector<std::string> lateFaultTrace_;
  std::set<const Operation*> strayStores_;
  RunResult result_;
};

}  // namespace jopt
