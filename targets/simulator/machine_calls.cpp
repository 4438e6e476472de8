#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "analysis/calls/caught_faults.h"
#include "classfile/model/descriptor.h"
#include "targets/simulator/machine.h"

namespace jopt {
namespace {

/// Enough for the runtime to report an exception and to exit.
constexpr std::uint64_t cyclesAfterUncaught = 1'000'000;
/// Ends the walk through the superclasses of a broken image.
constexpr unsigned deepestHierarchy = 1000;

bool passesItsOperand(MachineOpcode opcode) {
  const auto standard = static_cast<Opcode>(opcode);
  return isBetween(standard, Opcode::new_, Opcode::anewarray) ||
         isBetween(standard, Opcode::checkcast, Opcode::instanceof) || opcode == jop::putStaticReference ||
         opcode == jop::putFieldReference;
}

}  // namespace

const Routine& Machine::routineAt(Address structure) {
  if (structure < routines_.size() && routines_[structure]) [[likely]]
    return *routines_[structure];
  return addRoutine(structure);
}

const Routine& Machine::addRoutine(Address structure) {
  if (structure == 0 || structure >= routines_.size())
    stop(End::Fault, "a call or a return leads to no method");
  const auto codeWord = static_cast<std::uint32_t>(peek(structure));
  const auto frameWord = static_cast<std::uint32_t>(peek(structure + 1));
  constexpr std::uint32_t countMask = (1 << layout::countBits) - 1;
  Routine& routine =
      routineStore_.emplace_back(Routine{.structure = structure,
                                         .pool = frameWord >> layout::addressShift,
                                         .argumentWords = frameWord & countMask,
                                         .localWords = frameWord >> layout::countBits & countMask});
  routines_[structure] = &routine;
  if (const unsigned words = codeWord % (1 << layout::addressShift); words != 0) {
    const auto [code, isNew] = decoded_.try_emplace(codeWord >> layout::addressShift);
    if (isNew) code->second = decode(memory_, code->first, words, routine.pool, target_, image_.hasRuntime);
    routine.code = &code->second;
  }

  const auto known = image_.methods.find(structure);
  if (known == image_.methods.end()) return routine;
  const Method& method = *known->second;
  routine.method = &method;
  if (environment_ != nullptr) markInputs(routine);
  const std::optional<CollectorContract>& collector = target_.description().collector;
  routine.collects = collector && collector->start.matches(method.ref());
  routine.isWatched = method.code && std::ranges::any_of(options_.observers, [&](const Observer* observer) {
                        return observer->watches(method);
                      });
  const auto measured = std::ranges::find(options_.measured, &method);
  if (measured != options_.measured.end()) routine.measurement = measured - options_.measured.begin();
  return routine;
}

/// The cycles of `opcode` with a cache hit have been charged.
void Machine::invoke(Address structure, MachineOpcode opcode, Cause cause) {
  const Routine& callee = routineAt(structure);
  if (callee.code == nullptr) [[unlikely]]
    return invokeWithoutCode(callee);

  if (structure == mainStructure_) [[unlikely]]
    startInputs();
  if (callee.isFed && fedDepth_ == 0) [[unlikely]]
    beginFedCall(callee, opcode);
  spent_.collections += callee.collects ? 1 : 0;
  const std::uint64_t misses = spent_.misses;
  const std::uint64_t missCycles = fetch(*callee.code, opcode);
  const std::ptrdiff_t position = next_ - routine_->code->operations.data();
  const auto callerTop = static_cast<Word>(top_ - stack_ - callee.argumentWords);
  top_ += callee.localWords;
  push(callerTop);
  push(next_->offset);
  push(static_cast<Word>(locals_ - stack_));
  push(static_cast<Word>(routine_->pool));
  push(static_cast<Word>(routine_->structure));
  locals_ = stack_ + callerTop + 1;
  enter(callee, 0);
  const std::uint64_t cycles = timings_[opcode] ? timings_[opcode]->dearest - phased_.saving + missCycles : 0;
  calls_.push(&callee, top_ - stack_, cause, std::max<std::ptrdiff_t>(position - 1, 0),
              {cycles, missCycles, spent_.misses - misses});
}

void Machine::invokeWithoutCode(const Routine& callee) {
  if (callee.method == nullptr) stop(End::Fault, "a call leads to a method without code");
  const Method& method = *callee.method;
  const auto problem = image_.problems.find({&method, noInstruction});
  if (problem != image_.problems.end()) stop(End::Fault, problem->second);
  if (image_.hasRuntime || !image_.program->findClass(method.owner)->isFromJdk) {
    stop(End::Fault, fmt::format("{} has no code", displayName(method.ref())));
  }
  // A late fault comes before the first instruction of the method.
  if (devices_.hasPendingFault() || runLibraryMethod(method)) return;
  stop(End::Fault,
       fmt::format("{} needs JOP's runtime among the inputs or libraries", displayName(method.ref())));
}

void Machine::invokeThroughTable(const Operation& operation) {
  const auto constant = static_cast<std::uint32_t>(operation.operand);
  const int parameters = static_cast<int>(constant % (1 << layout::slotShift));
  const Address slot = constant >> layout::slotShift;
  if (operation.opcode == jop::invokeSuper) {
    // A fault of the hardware: it checks the first argument, where it should check the receiver.
    if (parameters > 0 && top_[1 - parameters] == 0) return failNullCheck();
    const Address superclass = peek(peek(routine_->pool - 1) + layout::Superclass);
    return invoke(superclass + layout::ClassWords + slot, operation.opcode);
  }
  const Address receiver = top_[-parameters];
  if (receiver == 0) return failNullCheck();
  const Address table = peek(receiver + layout::TableOrLength);
  if (operation.opcode == machineOpcode(Opcode::invokevirtual)) return invoke(table + slot, operation.opcode);
  invoke(peek(peek(table - layout::ClassWords + layout::InterfaceTable) + slot), operation.opcode);
}

void Machine::callHandler(const Operation& operation) {
  const auto opcode = static_cast<Opcode>(operation.opcode);
  spent_.allocatedWords += allocatedWords(operation);
  if (isBetween(opcode, Opcode::new_, Opcode::anewarray)) ++spent_.allocatedObjects;
  if (opcode == Opcode::multianewarray) spent_.allocatedObjects += 1 + std::max(top_[-1], 0);
  if (operation.opcode == machineOpcode(Opcode::athrow) && !devices_.hasPendingFault()) {
    if (!findCatch(top_[0])) {
      noteUncaught(top_[0]);
      lastCycle_ = std::min(lastCycle_, spent_.cycles + cyclesAfterUncaught);
    }
    lateFaultTrace_.clear();
  }
  if (passesItsOperand(operation.opcode)) push(operation.operand);
  const Address handlers = peek(peek(layout::pointersAddress) + layout::Handlers);
  invoke(handlers + layout::methodWords * operation.opcode, operation.opcode, Cause::Handler);
  // These handlers read their operands from the code, and move the return address themselves.
  if (isSwitch(opcode) || opcode == Opcode::multianewarray) top_[2 - linkWords] = operation.offset + 1;
}

/// As the hardware does, it takes the link to the caller from beneath the result.
void Machine::leave(const Operation& operation, int resultWords) {
  const Word* const result = top_ + 1 - resultWords;
  const Word* const link = result - linkWords;
  const std::ptrdiff_t linkTop = link + linkWords - 1 - stack_;
  const Routine& caller = routineAt(link[4]);
  if (caller.code == nullptr || calls_.frames().empty()) stop(End::Fault, "a return leads to no method");
  const Departure departure{.reloadCycles = fetch(*caller.code, operation.opcode)};
  locals_ = stackPointer(link[2]);
  top_ = stackPointer(link[0]);
  enter(caller, link[1]);
  for (int word = 0; word < resultWords; ++word) push(result[word]);

  calls_.pop(departure);
  // The handler of athrow returns through the link of a frame further down.
  while (!calls_.frames().empty() && calls_.frames().back().top >= linkTop) calls_.pop({.unwound = true});
  if (calls_.frames().empty() && caller.structure != host_) pushResumedFrame();
  if (fedDepth_ != 0) [[unlikely]]
    endFedCall();
}

void Machine::enter(const Routine& routine, std::uint32_t offset) {
  const bool wasWatched = routine_ == nullptr || routine_->isWatched;
  routine_ = &routine;
  unspilled_.clear();
  next_ = routine.code->at(offset);
  if (wasWatched || routine.isWatched) updateDeadline();
}

/// For the frames that a new thread finds on its stack.
void Machine::pushResumedFrame() {
  const std::ptrdiff_t top =
      locals_ - stack_ + routine_->argumentWords + routine_->localWords + linkWords - 1;
  calls_.push(routine_, top, Cause::Resumed, noInstruction, {});
}

/// Looks the code up in the method cache, and charges what `opcode` takes for a miss.
std::uint64_t Machine::fetch(CachedCode& code, MachineOpcode opcode) {
  if (cache_.access(code)) [[likely]]
    return 0;
  const bool isPhased =
      sharesMemory_ && opcode == phased_.opcode && timings_[opcode] && timings_[opcode]->accesses;
  const std::uint64_t cycles =
      isPhased ? target_.arbiter().cyclesOf(*timings_[opcode]->accesses, phased_.start, code.words) -
                     target_.cyclesFrom(opcode, phased_.start)
               : target_.missCycles(opcode, code.words);
  spent_.cycles += cycles;
  spent_.missCycles += cycles;
  ++spent_.misses;
  return cycles;
}

Word* Machine::stackPointer(Word address) {
  // The runtime's scheduler puts a frame a few words above the one that it restores.
  constexpr std::size_t reserve = 16;
  if (static_cast<std::size_t>(address) > stackEnd_ + reserve)
    stop(End::Fault, "an address lies outside the stack");
  return stack_ + address;
}

std::optional<Machine::Catch> Machine::findCatch(Word exception) {
  const auto catches = [&](Address type) {
    unsigned ignored = 0;
    if (exception != 0) return isInstance(exception, type, ignored);
    const auto name = image_.classes.find(type);
    return name != image_.classes.end() && (faultsCaughtBy(name->second) & fault::null) != 0;
  };
  unsigned steps = 0;
  const auto frames = calls_.frames();
  for (std::size_t i = frames.size(); i-- > 0; ++steps) {
    const Routine& routine = *frames[i].routine;
    const unsigned offset = routine.code->operations[placeIn(i)].offset;
    const Address table = routine.code->exceptionTable;
    for (Address row = 0; row < static_cast<std::uint16_t>(peek(table)); ++row, ++steps) {
      const auto range = static_cast<std::uint32_t>(peek(table + 1 + 2 * row));
      const auto handler = static_cast<std::uint32_t>(peek(table + 2 + 2 * row));
      if (offset < range >> 16 || offset >= (range & 0xFFFF)) continue;
      const Address type = handler & 0xFFFF;
      if (type == 0 || catches(peek(routine.pool + type))) return Catch{i, handler >> 16, steps};
    }
  }
  return std::nullopt;
}

/// Counts the superclasses that it passes in `steps`.
bool Machine::isInstance(Word object, Address type, unsigned& steps) const {
  if (object == 0 || type == 0) return false;
  Address actual = peek(static_cast<Address>(object) + layout::TableOrLength) - layout::ClassWords;
  if (const Word superclass = peek(type + layout::Superclass); superclass < 0) {
    const Address bit = ~superclass;
    const Address table = peek(actual + layout::InterfaceTable);
    return table != 0 && (peek(table - 1 - bit / 32) >> bit % 32 & 1) != 0;
  }
  for (; actual != type && steps < deepestHierarchy; ++steps) {
    actual = peek(actual + layout::Superclass);
    if (actual == 0) return false;
  }
  return actual == type;
}

/// The instruction that a frame is running.
InstructionIndex Machine::placeIn(std::size_t frame) const {
  const auto frames = calls_.frames();
  const auto& operations = frames[frame].routine->code->operations;
  if (frame + 1 < frames.size())
    return std::min<std::size_t>(frames[frame + 1].activation.callSite, operations.size() - 1);
  return frames[frame].routine == routine_ ? std::max<std::ptrdiff_t>(next_ - operations.data() - 1, 0) : 0;
}

/// The words of content that an instruction is about to allocate.
std::uint64_t Machine::allocatedWords(const Operation& operation) const {
  const auto length = [&](int depth) { return static_cast<std::uint64_t>(std::max(top_[-depth], 0)); };
  const auto elementWords = [&] {
    const Symbol arrayClass = primitiveArrayClass(operation.operand);
    return arrayClass == "[J" || arrayClass == "[D" ? 2 : 1;
  };
  switch (static_cast<Opcode>(operation.opcode)) {
    case Opcode::new_: return peek(operation.operand + layout::InstanceWords);
    case Opcode::newarray: return length(0) * elementWords();
    case Opcode::anewarray: return length(0);
    case Opcode::multianewarray: return length(1) * (1 + length(0) * elementWords());
    default: return 0;
  }
}

}  // namespace jopt
