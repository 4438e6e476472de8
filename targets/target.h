#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/semantics.h"

namespace jopt {

/// An opcode of the processor: one of the JVM's, or one that the linker puts in its place.
using MachineOpcode = std::uint8_t;

struct Limits {
  unsigned methodBytes;    ///< As linked.
  unsigned argumentWords;  ///< With the receiver.
  unsigned localWords;     ///< Beyond the arguments.
  unsigned stackWords;     ///< For a whole chain of calls.
  unsigned frameWords;     ///< What each frame takes beyond its locals and operands.
};

struct MethodCache {
  enum class Policy { Fifo, Lru, AlwaysMiss, AlwaysHit };
  Policy policy = Policy::AlwaysHit;
  unsigned bytes = 0;
  unsigned blocks = 0;

  /// The blocks that a method of this many words takes.
  unsigned blocksFor(unsigned words) const;
};

/// What stands in for a software bytecode's handler when the runtime is not among the inputs.
struct StatedHandler {
  std::uint64_t cycles;               ///< Its body and its return, with every cache access a hit.
  std::vector<unsigned> methodWords;  ///< The handler and all that it can call.
};

/// A processor, as its XML description and the user's settings give it.
class Target {
 public:
  /// `nameOrFile` is a shipped description or a file, and each setting is `KEY=VALUE`. Throws BadInput.
  static Target load(const std::string& nameOrFile, const std::vector<std::string>& settings = {});

  const std::string& name() const;
  const Semantics& semantics() const;
  const Limits& limits() const;
  const MethodCache& cache() const;
  std::uint64_t clockHertz() const;

  /// Whether the processor can run the opcode at all.
  bool implements(MachineOpcode opcode) const;
  /// Whether it runs the opcode by calling a handler.
  bool isSoftware(MachineOpcode opcode) const;
  /// The dearest path of the opcode, with a cache hit. Of a software bytecode, only the dispatch. Empty if
  /// unknown.
  std::optional<std::uint64_t> cycles(MachineOpcode opcode) const;
  /// What an invoke, a dispatch or a return costs beyond that when it must load a method of this many words.
  std::uint64_t missCycles(MachineOpcode opcode, unsigned words) const;
  const StatedHandler* statedHandler(MachineOpcode opcode) const;
};

}  // namespace jopt
