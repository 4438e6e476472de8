#include "targets/simulator/machine.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/error.h"

namespace jopt {
namespace {

/// As the probes were measured.
constexpr unsigned hostCodeWords = 5;
/// The runtime prints the microcode's version, which it finds in the stack's memory.
constexpr Word versionAddress = 62;
constexpr Word versionWithLockUnit = 20130708;
constexpr Word versionWithoutLockUnit = 20110107;

/// The boot code finds the size of the memory by storing this until it cannot read it back.
constexpr auto sizeProbe = static_cast<Word>(0xAAAA5555);

void appendOrigins(const Method& method, InstructionIndex at, std::vector<std::string>& lines) {
  Origin origin =
      method.code && at < method.code->instructions.size() ? method.code->instructions[at].origin : Origin();
  if (!origin.known()) lines.push_back(displayName(method.ref()));
  for (; origin.known(); origin = origin.caller()) {
    lines.push_back(displayName(origin.method()) + (origin.line() == 0 ? "" : "(" + origin.place() + ")"));
  }
}

}  // namespace

Machine::Machine(const Image& image, const Target& target, const RunOptions& options, unsigned core)
    : image_(image),
      target_(target),
      timings_(target.description().timings),
      options_(options),
      lastCycle_(options.maxCycles),
      sharesMemory_(target.arbiter().isShared()),
      core_(core),
      locks_(std::make_shared<LockTable>(target.description().image->hasLockUnit)),
      ownMemory_(target.description().image->memoryWords),
      memory_(ownMemory_),
      memoryMask_(memory_.size() - 1),
      elsewhereMask_((2 * onChipBit - 1) & ~memoryMask_),
      scratchpad_(target.description().image->scratchpadWords),
      stackMemory_(stackMargin + firstTop + target.limits().stackWords + stackMargin),
      stack_(stackMemory_.data() + stackMargin),
      stackEnd_(firstTop + target.limits().stackWords),
      devices_(target.clocks(), options),
      cache_(target.cache()),
      calls_(*this, spent_, options),
      environment_(options.environment) {
  devices_.setCore(core, static_cast<unsigned>(target.arbiter().cores));
  loadMemory();
  stack_[versionAddress] =
      target.description().image->hasLockUnit ? versionWithLockUnit : versionWithoutLockUnit;
  top_ = stack_ + firstTop;
  locals_ = top_ + 1;
  enter(routineAt(host_), 0);
}

/// The simulator's own calling method goes after the image.
void Machine::loadMemory() {
  const Address code = image_.words.size();
  host_ = code + hostCodeWords + 1;
  inputArrays_ = host_ + layout::methodWords;
  const auto takesArray = [&](const auto& linked) {
    return linked.second->descriptor.view().find('[') != std::string_view::npos &&
           environment_->feeds(*linked.second);
  };
  inputArrayWords_ =
      environment_ != nullptr && std::ranges::any_of(image_.methods, takesArray) ? memory_.size() / 16 : 0;
  heap_ = inputArrays_ + inputArrayWords_;
  if (heap_ >= memory_.size()) {
    throw BadInput(fmt::format("the image takes {} bytes, and the memory has {}; see --set memory-bytes",
                               4 * image_.words.size(), 4 * memory_.size()));
  }
  std::ranges::copy(image_.words, memory_.begin());
  std::fill_n(memory_.begin() + code, hostCodeWords, ~0);
  memory_[host_] = code << layout::addressShift | hostCodeWords;
  // Like main, it takes one argument.
  memory_[host_ + 1] = 1;
  routines_.resize(heap_);
  mainStructure_ = memory_[memory_[layout::pointersAddress] + layout::Main];
  if (options_.isDirect() || inputArrayWords_ != 0) memory_[layout::lengthAddress] = heap_;
  if (!options_.isDirect()) return;
  memory_[memory_[layout::pointersAddress] + layout::Main] = host_;
}

RunResult Machine::run() && {
  try {
    runProgram();
  } catch (const Stopped&) {
    result_.result.clear();
  }
  result_.cycles = spent_.cycles;
  result_.instructions = instructions_;
  result_.maxStackWords = stackPeak();
  result_.collections = spent_.collections;
  result_.measurements = std::move(calls_.measurements());
  addResultsOfOtherCores();
  return std::move(result_);
}

void Machine::runProgram() {
  const Address pointers = peek(layout::pointersAddress);
  if (image_.hasRuntime) {
    // The boot code comes back only if it finds the simulator's method in the place of main.
    devices_.mute(options_.isDirect());
    callFromHost(peek(pointers + layout::Boot), {});
    devices_.mute(false);
  } else {
    createConsoles();
    const Address initialisers = pointers + layout::InitialiserCount;
    for (Word i = 1; i <= peek(initialisers); ++i) callFromHost(peek(initialisers + i), {});
    if (!options_.isDirect()) callFromHost(peek(pointers + layout::Main), {});
  }
  if (!options_.isDirect()) return;
  startInputs();
  for (const DirectCall& call : options_.calls)
    result_.result = callFromHost(structureOf(*call.method), call);
  if (environment_ == nullptr || !environment_->callsDirectly()) return;
  if (environment_->explores()) explore([this] { makeFedCalls(); });
  makeFedCalls();
}

std::vector<Word> Machine::callFromHost(Address structure, const DirectCall& call) {
  if (call.cache) setCache(*call.cache);
  Word* const base = top_;
  for (unsigned word = 0; word < routineAt(structure).argumentWords; ++word) {
    push(word < call.arguments.size() ? call.arguments[word] : 0);
  }
  constexpr MachineOpcode opcode = machineOpcode(Opcode::invokestatic);
  next_ = routine_->code->at(1);
  if (const std::uint64_t period = target_.arbiter().period(); options_.startPhase)
    spent_.cycles += (*options_.startPhase + period - spent_.cycles % period) % period;
  charge(opcode);
  invoke(structure, opcode);
  interpret();
  // The boot code has called the simulator's method, whose frame stays.
  if (!calls_.frames().empty() && top_ == stack_ + calls_.frames().back().top) return {};
  return {base + 1, std::max(std::exchange(top_, base), base) + 1};
}

void Machine::setCache(const CacheState& state) {
  cache_.clear(state.firstBlock);
  for (const Method* method : state.methods) {
    if (RoutineCode* code = routineAt(method ? structureOf(*method) : host_).code) cache_.access(*code);
  }
}

Address Machine::structureOf(const Method& method) const {
  for (const auto& [address, linked] : image_.methods) {
    if (linked == &method) return address;
  }
  throw BadInput(fmt::format("{} is not in the image", displayName(method.ref())));
}

/// All that is rare: the ends of the stack and of the run, faults, interrupts, and observers of instructions.
void Machine::attend() {
  for (;;) {
    if (top_ < stack_) stop(End::Fault, "the stack pointer has left the stack");
    stackPeak_ = std::max<std::size_t>(stackPeak_, top_ - stack_);
    if (stackPeak_ > stackEnd_) {
      stop(End::StackOverflow,
           fmt::format("stack overflow: the calls need more than the {} words of the stack",
                       target_.limits().stackWords));
    }
    if (spent_.cycles >= lastCycle_)
      stop(End::CycleLimit, fmt::format("stopped after {} cycles", options_.maxCycles));
    if (const HardwareFault fault = devices_.takeFault(spent_.cycles); fault != HardwareFault::None) {
      handleFault(fault);
    } else if (image_.hasRuntime && devices_.takeInterrupt(spent_.cycles)) {
      charge(jop::interrupt);
      invoke(peek(peek(layout::pointersAddress) + layout::FaultHandlers), jop::interrupt, Cause::Interrupt);
    } else if (!accessUnspilledWord()) {
      break;
    }
  }
  updateDeadline();
  if (!routine_->isWatched) return;
  const auto index = static_cast<InstructionIndex>(next_ - routine_->code->operations.data());
  if (index >= routine_->method->code->instructions.size()) return;
  for (Observer* observer : options_.observers) {
    if (options_.observers.size() == 1 || observer->watches(*routine_->method))
      observer->executing(*this, *routine_->method, index);
  }
}

/// Runs the next instruction if it loads or stores a local that only the simulator may have pushed over.
bool Machine::accessUnspilledWord() {
  unspilled_.follow(top_);
  const bool loads = next_->action == machineOpcode(Opcode::iload);
  if (!loads && next_->action != machineOpcode(Opcode::istore)) return false;
  Word* const local = locals_ + next_->operand;
  Word* const value = unspilled_.find(local);
  if (value == nullptr) return false;
  if (loads) {
    push(*value);
  } else {
    *value = take();
    if (local > top_) *local = *value;
  }
  spent_.cycles += next_++->cycles;
  ++instructions_;
  return true;
}

/// What a device saves over main memory, which the formula of the opcode gives as its second path.
std::uint64_t Machine::onChipSaving(MachineOpcode opcode) const {
  const Timing* timing = timings_[opcode].get();
  const bool isByAddress = phased_.opcode == jop::read || phased_.opcode == jop::readMemory ||
                           phased_.opcode == jop::write || phased_.opcode == jop::writeMemory;
  if (timing == nullptr || (sharesMemory_ && !isByAddress)) return 0;
  return timing->dearest - phased_.saving - timing->paths.back();
}

void Machine::updateDeadline() {
  deadline_ = sharesMemory_ || routine_->isWatched || !unspilled_.empty()
                  ? 0
                  : std::min(lastCycle_, devices_.nextEvent());
}

/// Skips the iterations of an empty loop up to the next interrupt.
void Machine::spin(const Operation& operation) {
  const std::uint64_t event = image_.hasRuntime ? devices_.nextEvent() : Devices::never;
  if (event == Devices::never && devices_.sawExit()) throw Stopped();
  isIdle_ = core_ != 0 && event == Devices::never;
  if (isIdle_ || std::ranges::any_of(others_, [](const auto& other) { return !other->isIdle_; })) {
    --next_;
    return;
  }
  if (event == Devices::never && devices_.hasGarbledCause()) {
    stop(End::Stuck,
         fmt::format(
             "{}, on which JOP hangs because an earlier division by zero has left its bit in the cause",
             lastFault_));
  }
  if (event == Devices::never) stop(End::Stuck, "stopped in an empty loop that no interrupt can leave");
  --next_;
  const std::uint64_t until = std::min(event, lastCycle_);
  if (until > spent_.cycles && !routine_->isWatched)
    spent_.cycles += (until - spent_.cycles) / operation.cycles * operation.cycles;
}

Word Machine::readElsewhere(Address address) {
  if ((address & onChipBit) != 0) spent_.cycles -= onChipSaving(jop::read);
  if (environment_ != nullptr) {
    if (const std::optional<Word> given =
            environment_->readAddress(address & Environment::addressMask, inputTime()))
      return *given;
  }
  if ((address & onChipBit) == 0) {
    const FurtherMemory* further = target_.description().image->furtherMemoryAt(address & (onChipBit - 1));
    const auto stored = furtherMemory_.find(address & (onChipBit - 1));
    return further == nullptr ? 0 : stored == furtherMemory_.end() ? further->fill : stored->second;
  }
  if ((address & onChipBit >> 1) != 0) return devices_.read(address, spent_.cycles);
  return scratchpad_.empty() ? 0 : scratchpad_[(address & (onChipBit - 1)) % scratchpad_.size()];
}

void Machine::writeElsewhere(Address address, Word value) {
  if ((address & onChipBit) == 0) return storeBeyondMemory(address & (onChipBit - 1), value);
  spent_.cycles -= onChipSaving(jop::write);
  if ((address & onChipBit >> 1) != 0) {
    if (environment_ != nullptr && inputOrigin_ != UINT64_MAX)
      environment_->wrote(address & Environment::addressMask, value);
    spent_.cycles += devices_.write(address, value, spent_.cycles);
    updateDeadline();
  } else if (!scratchpad_.empty() && (address != memory_.size() || value != sizeProbe)) {
    // The largest memory ends where the scratchpad starts, and the runtime must still find that end.
    scratchpad_[(address & (onChipBit - 1)) % scratchpad_.size()] = value;
  }
}

/// Where the target has no further memory, it warns once for each instruction.
void Machine::storeBeyondMemory(Address address, Word value) {
  if (address == memory_.size() && value == sizeProbe) return;
  if (target_.description().image->furtherMemoryAt(address) != nullptr) {
    furtherMemory_[address] = value;
    return;
  }
  if (!strayStores_.insert(next_).second) return;
  const std::vector<std::string> calls = trace();
  result_.warnings.push_back(
      fmt::format("{} stores to word {:#x}, beyond the {} bytes of memory, where the simulator has nothing; "
                  "see --set memory-bytes",
                  calls.empty() ? "the program" : calls.front(), address, 4 * memory_.size()));
}

/// The first problem stands, whatever the runtime does about it.
void Machine::noteEnd(End end, std::string problem) {
  if (result_.end != End::Finished) return;
  result_.end = end;
  result_.problem = std::move(problem);
  result_.trace = lateFaultTrace_.empty() ? trace() : lateFaultTrace_;
}

void Machine::stop(End end, std::string problem) {
  // What runs before a late fault works on rubbish, and may go wrong in any way.
  if (end == End::Fault && !lateFaultTrace_.empty()) problem = lastFault_ + ", after which " + problem;
  noteEnd(end, std::move(problem));
  throw Stopped();
}

void Machine::stopAtUnimplemented(const Operation& operation) {
  const auto known = image_.problems.find({routine_->method, &operation - routine_->code->operations.data()});
  if (known != image_.problems.end()) stop(End::Fault, known->second);
  if (operation.action == action::leaveCode) stop(End::Fault, "a jump or a return leads to no instruction");
  const std::string_view name = machineOpcodeName(operation.opcode);
  stop(End::Fault,
       fmt::format("JOP has no instruction {}", name.empty() ? std::to_string(operation.opcode) : name));
}

std::vector<std::string> Machine::trace() const {
  std::vector<std::string> lines;
  const auto frames = calls_.frames();
  for (std::size_t i = frames.size(); i-- > 0;) {
    const Routine& routine = *frames[i].routine;
    if (routine.structure == host_) break;
    if (routine.method) {
      appendOrigins(*routine.method, placeIn(i), lines);
    } else {
      lines.push_back(fmt::format("the method whose structure is at {}", routine.structure));
    }
  }
  return lines;
}

std::optional<Word> Machine::arrayLength(Word reference) const {
  if (classOf(reference) == "java/lang/String") reference = peek(peek(reference));
  return reference == 0 ? std::nullopt : std::optional(peek(reference + layout::TableOrLength));
}

Symbol Machine::classOf(Word reference) const {
  if (reference == 0 || isArray(reference)) return {};
  const auto found = image_.classes.find(peek(reference + layout::TableOrLength) - layout::ClassWords);
  return found == image_.classes.end() ? Symbol() : found->second;
}

bool Machine::isArray(Word reference) const {
  return static_cast<Address>(reference) >= image_.words.size() && peek(reference + layout::ArrayType) != 0;
}

}  // namespace jopt
