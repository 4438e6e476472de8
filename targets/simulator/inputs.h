#pragma once

#include <map>

#include "targets/simulator/environment.h"

namespace jopt {

/// A field, or else an address.
struct InputSource {
  Address address = 0;
  const Field* field = nullptr;

  /// The letter of its descriptor.
  char letter() const { return field != nullptr ? field->descriptor.view().front() : 'I'; }
  bool operator==(const InputSource&) const = default;
};

/// The last value holds from then on.
struct Readings {
  InputSource source;
  std::vector<std::int64_t> values;
  std::vector<std::uint64_t>
      times;  ///< Ascending, from when each value holds. Empty if each read takes the next.
};

/// What an inputs file says.
struct Inputs {
  std::vector<CallInputs> calls;
  std::vector<Readings> readings;
  std::vector<TimedInterrupt> interrupts;
};

/// Plays the inputs, and ends the run after the last of their calls.
class ScriptedEnvironment : public Environment {
 public:
  /// `inputs` must outlive it.
  ScriptedEnvironment(const Inputs& inputs, bool isDirect);

  std::optional<Word> readAddress(Address address, std::uint64_t time) override;
  void wrote(Address address, Word value) override;
  bool supplies(const Field& field) const override;
  std::int64_t readField(const Field& field, std::int64_t stored, std::uint64_t time) override;
  std::vector<TimedInterrupt> interrupts() const override { return inputs_.interrupts; }
  bool feeds(const Method& method) const override { return queues_.contains(&method); }
  bool callsDirectly() const override { return isDirect_ && !inputs_.calls.empty(); }
  const Method* nextDirectCall() const override {
    return callsLeft() == 0 ? nullptr : inputs_.calls[begun_].method;
  }
  const CallInputs* beginCall(const Method& method, std::span<const Word> given) override;
  bool endCall() override { return isDirect_ || callsLeft() != 0; }

  std::size_t callsLeft() const { return inputs_.calls.size() - begun_; }
  /// Gets each store to a device, but for the counters and the interrupt controller.
  std::function<void(Address, Word)> onWrite;

 private:
  std::optional<std::int64_t> read(InputSource source, std::uint64_t time);

  const Inputs& inputs_;
  bool isDirect_;
  std::vector<std::size_t> positions_;                              ///< By readings.
  std::map<const Method*, std::vector<const CallInputs*>> queues_;  ///< The next call is last.
  std::size_t begun_ = 0;
};

}  // namespace jopt
