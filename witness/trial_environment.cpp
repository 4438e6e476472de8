#include "witness/trial_environment.h"

#include <utility>

#include "classfile/model/descriptor.h"
#include "classfile/model/names.h"

namespace jopt {

void TrialEnvironment::explore(const Trial& trial) {
  isExploring_ = true;
  ofSetUp_ = used_;
  for (const Readings& readings : used_.readings) readsOfSetUp_.push_back(readings.values.size());
  onExplore(trial);
}

std::uint64_t TrialEnvironment::run(const Trial& trial, Inputs plan, std::size_t calls, std::uint64_t cycles,
                                    Observer* watcher, PathRecorder* recorder) {
  plan_ = std::move(plan);
  used_ = ofSetUp_;
  calls_ = calls;
  nextCalls_.assign(entries_.size(), 0);
  recorder_ = recorder;
  watcher_ = recorder != nullptr ? recorder : watcher;
  outcomes_.clear();
  running_.reset();
  isEntering_ = isSpoilt_ = wasLoad_ = false;
  return trial(cycles);
}

std::uint32_t TrialEnvironment::placeOf(const Method& method, InstructionIndex index) {
  const auto [first, isNew] = firstPlaces_.try_emplace(&method, counts_.size());
  if (isNew) counts_.resize(counts_.size() + method.code->instructions.size());
  return first->second + index;
}

std::int64_t TrialEnvironment::read(InputSource source, std::optional<std::int64_t> stored) {
  auto used = std::ranges::find(used_.readings, source, &Readings::source);
  if (used == used_.readings.end()) used = used_.readings.insert(used, {source});
  const std::size_t position = used->values.size();
  Domain domain = domains_.of(source);
  for (const ReadRange& fact :
       method_ != nullptr ? std::span(method_->code->facts.reads) : std::span<const ReadRange>()) {
    if (fact.instruction == index_) domain.range = meet(domain.range, {fact.range.low, fact.range.high});
  }
  const auto planned = std::ranges::find(plan_.readings, source, &Readings::source);
  std::int64_t value = stored.value_or(setUp_ == SetUp::Ones ? -1 : 0);
  if (planned != plan_.readings.end() && position < planned->values.size()) {
    value = planned->values[position];
  } else if (isExploring_ ? !stored || mutator_.below(2) == 0 : !stored && setUp_ == SetUp::Drawn) {
    value = mutator_.draw(domain);
  }
  if (recorder_ != nullptr)
    recorder_->noteRead({Gene::ofReadings, static_cast<std::uint32_t>(used - used_.readings.begin()),
                         static_cast<std::uint32_t>(position)},
                        domain);
  return used->values.emplace_back(domain.fitted(value));
}

std::optional<Word> TrialEnvironment::readAddress(Address address, std::uint64_t /*time*/) {
  return isInputAddress(address) ? std::optional(static_cast<Word>(read({address}, std::nullopt)))
                                 : std::nullopt;
}

/// A field of a device is read by its address.
bool TrialEnvironment::supplies(const Field& field) const {
  const Semantics& semantics = analyses_.calls.semantics();
  const bool isDeclared = field.flags.has(Flag::Volatile) ||
                          NamePatterns(analyses_.calls.usage().volatilePatterns).matches(field.ref());
  return isDeclared && field.descriptor.view().size() == 1 && !semantics.isRuntimeClass(field.owner) &&
         !semantics.isHardwareField(analyses_.calls.program(), field);
}

std::int64_t TrialEnvironment::readField(const Field& field, std::int64_t stored, std::uint64_t /*time*/) {
  return read({0, &field}, stored);
}

const CallInputs* TrialEnvironment::beginCall(const Method& method, std::span<const Word> given) {
  std::size_t& next = nextCalls_[std::ranges::find(entries_, &method) - entries_.begin()];
  while (next < plan_.calls.size() && plan_.calls[next].method != &method) ++next;
  const bool isPlanned = next < plan_.calls.size();
  CallInputs& call = used_.calls.emplace_back(isPlanned ? plan_.calls[next++] : CallInputs{&method});
  call.cache = CacheState{{}};
  for (const Symbol parameter :
       isPlanned ? std::span<const Symbol>() : std::span(signatureOf(method.descriptor).parameters)) {
    const unsigned words = wordsOf(typeOfDescriptor(parameter));
    const std::int64_t bits =
        words == 1 ? given[0] : std::int64_t{given[0]} << 32 | static_cast<std::uint32_t>(given[1]);
    const Domain domain = domains_.ofParameter(method, call.arguments.size());
    call.arguments.push_back(
        parameter.view().size() == 1 ? Argument{Argument::Kind::Number, {domain.fitted(bits)}} : Argument());
    given = given.subspan(words);
  }
  if (recorder_ != nullptr)
    recorder_->noteCall(static_cast<std::uint32_t>(used_.calls.size() - 1), call, domains_);
  isEntering_ = true;
  return &call;
}

bool TrialEnvironment::endCall() {
  return !isSpoilt_ && used_.calls.size() < calls_;
}

void TrialEnvironment::entered(const MachineState& machine, const ActiveCall& call) {
  if (watcher_ != nullptr) watcher_->entered(machine, call);
  wasLoad_ = false;
  if (!std::exchange(isEntering_, false)) return;
  running_ = call;
  machine_ = &machine;
  for (const std::uint32_t place : std::exchange(touched_, {})) counts_[place] = 0;
  states_.clear();
}

/// A bound assumes that there is no collection, and a call that throws is not measured.
void TrialEnvironment::left(const MachineState& machine, const ActiveCall& call, const Departure& how) {
  if (watcher_ != nullptr) watcher_->left(machine, call, how);
  if (!running_ || call.method != running_->method || call.startCycle != running_->startCycle) return;
  running_.reset();
  const ContextClock spent = machine.clock() - call.start;
  isSpoilt_ = how.unwound || spent.collections != 0;
  if (isSpoilt_) return;
  Outcome& outcome = outcomes_.emplace_back(
      Outcome{.entry = static_cast<std::size_t>(std::ranges::find(entries_, call.method) - entries_.begin()),
              .cycles = spent.cycles - how.reloadCycles,
              .states = std::move(states_)});
  outcome.counts.reserve(touched_.size());
  for (const std::uint32_t place : touched_) outcome.counts.emplace_back(place, counts_[place]);
  for (const Readings& readings : used_.readings) outcome.readsAtEnd.push_back(readings.values.size());
}

void TrialEnvironment::executing(const MachineState& machine, const Method& method, InstructionIndex index) {
  if (watcher_ != nullptr) watcher_->executing(machine, method, index);
  if (&method != method_) firstPlace_ = placeOf(*(method_ = &method), 0);
  index_ = index;
  if (!running_) return;
  const std::uint32_t place = firstPlace_ + index;
  if (counts_[place]++ == 0) {
    touched_.push_back(place);
    if (wasLoad_ && static_cast<std::uint32_t>(machine.operand(0)) < statesOfPlace)
      states_.push_back(place * statesOfPlace + machine.operand(0));
  }
  const Opcode opcode = method.code->instructions[index].opcode;
  wasLoad_ = opcode == Opcode::getstatic || opcode == Opcode::getfield;
}

}  // namespace jopt
