#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "classfile/model/class.h"

namespace jopt {

/// Code that the runtime or the main loop runs again and again. Times are cycles.
struct Task {
  enum class Kind { Interrupt, Periodic, Event, MainLoop, Background };

  Kind kind = Kind::Periodic;
  const Method* method = nullptr;  ///< What the user wrote for it.
  const Method* root = nullptr;    ///< What the runtime calls.
  std::optional<std::int32_t> priority;
  std::int32_t core = 0;     ///< A handler may be on any.
  std::int64_t urgency = 0;  ///< As the scheduler compares it.
  std::uint64_t period = 0;  ///< Or the least time between releases. Zero if it is not known.
  std::uint64_t offset = 0;
  std::uint64_t deadline = 0;

  // Of a thread's object:
  Symbol className;
  const Method* maker = nullptr;
  InstructionIndex constructorCall = noInstruction;  ///< In the maker.
  bool isWrapped = false;  ///< The runtime has made it for `method`, and it runs no other of that name.

  bool hasJobs() const { return kind != Kind::Background; }
  bool operator==(const Task&) const = default;
};

/// What a file says of each task with this method.
struct StatedTask {
  MemberRef method;
  std::optional<std::uint64_t> period;
  std::optional<std::uint64_t> deadline;
  std::string place;

  bool names(const Task& task) const { return method == task.method->ref() || method == task.root->ref(); }
  /// The code's period stands.
  void applyTo(Task& task) const {
    if (task.kind != Task::Kind::Periodic) task.period = period.value_or(task.period);
    task.deadline = deadline.value_or(0);
  }
};

}  // namespace jopt
