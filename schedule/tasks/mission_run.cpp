#include "schedule/tasks/mission_run.h"

#include <fmt/format.h>

#include <random>

#include "schedule/tasks/constant_threads.h"
#include "support/error.h"
#include "targets/device_registers.h"
#include "targets/linker/linker.h"
#include "targets/simulator/simulator.h"

namespace jopt {
namespace {

struct MissionStarted {};

class StoppingRegistry : public ThreadRegistry {
 public:
  using ThreadRegistry::ThreadRegistry;

  void left(const MachineState& machine, const ActiveCall& call, const Departure& how) override {
    ThreadRegistry::left(machine, call, how);
    if (hasStarted()) throw MissionStarted();
  }
};

/// The simulator has a model of these registers, but a board need not read as it does.
bool tellsTimeOrStatus(Address address) {
  using enum device::Register;
  const Address number = address & device::registerMask;
  return Environment::isOfDevice(address) && (number == CycleCounter || number == MicrosecondCounter ||
                                              number == SerialStatus || number == UsbStatus);
}

class AnyDevices : public Environment {
 public:
  AnyDevices(const ThreadRegistry& registry, std::function<Word()> reading)
      : registry_(registry), reading_(std::move(reading)) {}

  std::optional<Word> readAddress(Address address, std::uint64_t /*time*/) override {
    wasAsked |= isInputAddress(address) || (tellsTimeOrStatus(address) && registry_.isInApplication());
    return isInputAddress(address) ? std::optional(reading_()) : std::nullopt;
  }

  bool wasAsked = false;

 private:
  const ThreadRegistry& registry_;
  std::function<Word()> reading_;
};

struct SetUpRun {
  std::optional<Mission> mission;
  std::string problem;
  bool readDevices = false;
};

SetUpRun runSetUp(const Image& image, const Target& target, const std::function<Word()>& reading) {
  constexpr std::uint64_t mostSeconds = 10;
  SetUpRun run;
  StoppingRegistry registry(*image.program, target);
  AnyDevices devices(registry, reading);
  const RunOptions options{
      .observers = {&registry}, .maxCycles = mostSeconds * target.clockHertz(), .environment = &devices};
  try {
    const RunResult result = simulate(image, target, options);
    run.problem = result.end == RunResult::End::Finished ? "main returned" : result.problem;
    if (!result.trace.empty()) run.problem += ", at " + result.trace.front();
  } catch (const MissionStarted&) {
    run.mission = registry.mission();
  }
  run.readDevices = devices.wasAsked;
  return run;
}

}  // namespace

Mission findMission(const Program& program, const Target& target, const Usage& usage) {
  const std::optional<ThreadContract>& contract = target.description().threads;
  const CallGraph calls(program, target.semantics(), usage);
  const auto starts = [&](const Method* method) { return contract->start.matches(method->ref()); };
  if (!contract || std::ranges::none_of(calls.methods(), starts)) return {};

  Diagnostics unheard;
  const Image image = link(program, target, usage, unheard);
  std::vector<SetUpRun> runs{runSetUp(image, target, [] { return 0; })};
  if (runs.front().readDevices) {
    std::mt19937 random(1);
    runs.push_back(runSetUp(image, target, [] { return -1; }));
    runs.push_back(runSetUp(image, target, [&] { return static_cast<Word>(random()); }));
  }
  const auto started =
      std::ranges::find_if(runs, [](const SetUpRun& run) { return run.mission.has_value(); });
  if (started == runs.end())
    throw NoBound("the set-up does not get to the start of its threads: " + runs.front().problem);
  Mission mission = *started->mission;
  if (std::ranges::any_of(
          runs, [&](const SetUpRun& run) { return run.mission && run.mission->threads != mission.threads; }))
    throw NoBound(
        "the threads, or their priorities or periods, depend on what the set-up reads from a device. Analyse "
        "each configuration with constants in its place.");
  mission.imageWords = image.words.size();
  if (!runs.front().readDevices ||
      hasConstantThreads(Analyses(program, target.semantics(), usage), *contract, mission))
    return mission;
  if (!contract->areFixed)
    throw NoBound(
        "the threads may depend on what the set-up reads from a device. Make each in any case, outside loops "
        "and with constants for its priority and period. Or, if they do not depend on it, say --set "
        "fixed-threads=yes");
  mission.restsOnUsersWord = true;
  return mission;
}

}  // namespace jopt
