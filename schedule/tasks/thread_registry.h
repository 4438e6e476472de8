#pragma once

#include "schedule/tasks/task.h"
#include "targets/description/description.h"
#include "targets/simulator/observer.h"
#include "targets/target.h"

namespace jopt {

/// What a program has done by the time that it starts its threads.
struct Mission {
  std::vector<Task> threads;   ///< In the order in which they were made.
  std::size_t placements = 0;  ///< The calls that put one on a core.
  std::uint64_t firstRelease = 0;
  ContextClock setUp;
  std::uint64_t stackOfSetUp = 0;
  std::uint64_t imageWords = 0;
  bool collectsConcurrently = false;
  bool restsOnUsersWord = false;  ///< That no reading of a device changes the threads.
};

/// Watches a run up to the start of its mission.
class ThreadRegistry : public Observer {
 public:
  /// The target must describe threads.
  ThreadRegistry(const Program& program, const Target& target) : program_(program), target_(target) {}

  void entered(const MachineState& machine, const ActiveCall& call) override;
  void left(const MachineState& machine, const ActiveCall& call, const Departure& how) override;

  bool hasStarted() const { return hasStarted_; }
  /// Whether the method that runs now, before the start, is not the runtime's.
  bool isInApplication() const;
  const Mission& mission() const { return mission_; }
  /// The position of a thread, by its object or by the runtime's record of it.
  std::optional<std::size_t> threadOf(Word object) const;

 private:
  struct Frame {
    const Method* method;
    InstructionIndex callSite;
    std::vector<Word> references;  ///< That a constructor was given, its own object first.
  };

  void addThread(const MachineState& machine);
  const Method* methodOf(Symbol className, Symbol name) const;
  const Method* bodyOf(Symbol className) const;

  const Program& program_;
  const Target& target_;
  std::vector<Frame> frames_;
  std::map<Word, std::size_t> threads_;
  Mission mission_;
  bool hasStarted_ = false;
};

}  // namespace jopt
