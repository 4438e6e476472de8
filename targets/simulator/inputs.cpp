#include "targets/simulator/inputs.h"

#include <algorithm>

#include "targets/device_registers.h"

namespace jopt {

ScriptedEnvironment::ScriptedEnvironment(const Inputs& inputs, bool isDirect)
    : inputs_(inputs), isDirect_(isDirect), positions_(inputs.readings.size()) {
  for (auto call = inputs.calls.rbegin(); call != inputs.calls.rend(); ++call)
    queues_[call->method].push_back(&*call);
}

std::optional<std::int64_t> ScriptedEnvironment::read(InputSource source, std::uint64_t time) {
  const auto readings = std::ranges::find(inputs_.readings, source, &Readings::source);
  if (readings == inputs_.readings.end()) return std::nullopt;
  if (readings->times.empty())
    return readings
        ->values[std::min(positions_[readings - inputs_.readings.begin()]++, readings->values.size() - 1)];
  const auto begun = std::ranges::upper_bound(readings->times, time) - readings->times.begin();
  return begun == 0 ? std::nullopt : std::optional(readings->values[begun - 1]);
}

std::optional<Word> ScriptedEnvironment::readAddress(Address address, std::uint64_t time) {
  const std::optional<std::int64_t> value = read({address}, time);
  return value ? std::optional(static_cast<Word>(*value)) : std::nullopt;
}

void ScriptedEnvironment::wrote(Address address, Word value) {
  const Address number = address & device::registerMask;
  if (onWrite && (number > device::SerialStatus || number == device::Watchdog)) onWrite(address, value);
}

bool ScriptedEnvironment::supplies(const Field& field) const {
  return std::ranges::count(inputs_.readings, InputSource{0, &field}, &Readings::source) != 0;
}

std::int64_t ScriptedEnvironment::readField(const Field& field, std::int64_t stored, std::uint64_t time) {
  return read({0, &field}, time).value_or(stored);
}

const CallInputs* ScriptedEnvironment::beginCall(const Method& method, std::span<const Word> /*given*/) {
  std::vector<const CallInputs*>& queue = queues_.at(&method);
  if (queue.empty()) return nullptr;
  ++begun_;
  const CallInputs* call = queue.back();
  queue.pop_back();
  return call;
}

}  // namespace jopt
