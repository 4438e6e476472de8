#pragma once

#include <cstdint>
#include <string>

namespace jopt::test {

/// Firmware with threads, and perhaps events, an interrupt handler, locks and allocation.
struct TaskSet {
  std::string package;
  std::string source;
  std::string tasks;                ///< For `--tasks`.
  std::string setting;              ///< For `--set`.
  bool isReleasedTogether = false;  ///< It then has only periodic threads, with fixed work.
};

TaskSet generateTaskSet(std::uint64_t seed);

}  // namespace jopt::test
