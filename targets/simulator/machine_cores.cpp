// The members of Machine for several cores. Each is a Machine, and the first steps the others up to its own
// time before each of its instructions.

#include "targets/simulator/machine.h"

namespace jopt {

void Machine::charge(MachineOpcode opcode) {
  if (sharesMemory_) fitToPhase(opcode);
  spent_.cycles += target_.cycles(opcode).value_or(0);
}

void Machine::fitToPhase(MachineOpcode opcode) {
  const Arbiter& arbiter = target_.arbiter();
  const std::uint64_t start = spent_.cycles + arbiter.period() - core_ * arbiter.slot;
  phased_ = {opcode, start, target_.cycles(opcode).value_or(0) - target_.cyclesFrom(opcode, start)};
  spent_.cycles -= phased_.saving;
}

/// A core waits for a lock with its interrupts off.
bool Machine::awaitsLock() {
  if (next_->action != machineOpcode(Opcode::monitorenter) || locks_->acquire(top_[0], core_)) return false;
  devices_.enableInterrupts(false);
  ++spent_.cycles;
  return true;
}

void Machine::startOtherCores() {
  optionsOfOthers_ = {
      .measured = options_.measured, .maxCycles = options_.maxCycles, .console = options_.console};
  for (unsigned core = 1; core < target_.arbiter().cores; ++core) {
    Machine& other =
        *others_.emplace_back(std::make_unique<Machine>(image_, target_, optionsOfOthers_, core));
    other.memory_ = memory_;
    other.locks_ = locks_;
    other.spent_.cycles = spent_.cycles;
    other.next_ = other.routine_->code->at(1);
    other.charge(machineOpcode(Opcode::invokestatic));
    other.invoke(peek(peek(layout::pointersAddress) + layout::Boot), machineOpcode(Opcode::invokestatic));
  }
}

void Machine::stepOtherCores() {
  if (others_.empty() && devices_.hasSignalled() && image_.hasRuntime && !isExploring_) startOtherCores();
  while (!others_.empty()) {
    Machine& other = **std::ranges::min_element(
        others_, {}, [](const auto& each) { return each->isIdle_ ? UINT64_MAX : each->spent_.cycles; });
    if (other.isIdle_ || other.spent_.cycles >= std::min(spent_.cycles, lastCycle_)) return;
    try {
      other.step();
    } catch (const Stopped&) {
      if (result_.end == End::Finished)
        std::tie(result_.end, result_.problem, result_.trace) =
            std::tie(other.result_.end, other.result_.problem, other.result_.trace);
      throw;
    }
  }
}

void Machine::addResultsOfOtherCores() {
  for (const std::unique_ptr<Machine>& other : others_) {
    result_.maxStackWords = std::max(result_.maxStackWords, other->stackPeak());
    result_.collections += other->spent_.collections;
    for (std::size_t i = 0; i < result_.measurements.size(); ++i) {
      Measurement& all = result_.measurements[i];
      const Measurement& more = other->calls_.measurements()[i];
      if (more.calls == 0) continue;
      all.minCycles = all.calls == 0 ? more.minCycles : std::min(all.minCycles, more.minCycles);
      all.calls += more.calls;
      all.totalCycles += more.totalCycles;
      all.wasInterrupted |= more.wasInterrupted;
      if (more.maxCoveredCycles > all.maxCoveredCycles) all.longestCollected = more.longestCollected;
      for (const auto most : {&Measurement::maxCycles, &Measurement::maxOwnCycles,
                              &Measurement::maxCoveredCycles, &Measurement::maxMisses})
        all.*most = std::max(all.*most, more.*most);
    }
  }
}

}  // namespace jopt
