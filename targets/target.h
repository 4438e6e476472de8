#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/semantics.h"
#include "targets/description/arbiter.h"
#include "targets/description/machine_opcode.h"
#include "targets/description/properties.h"

namespace jopt {

struct Description;

/// A processor, as its XML description and the user's settings give it. Copies are cheap.
class Target {
 public:
  /// `nameOrFile` is a shipped description or a file, and each setting is `KEY=VALUE`. Throws BadInput.
  static Target load(const std::string& nameOrFile, const std::vector<std::string>& settings = {});
  /// The same description with more settings.
  Target with(const std::vector<std::string>& settings) const;

  const std::string& name() const;
  const std::vector<Parameter>& parameters() const;

  const Semantics& semantics() const { return *semantics_; }
  const Limits& limits() const;
  const MethodCache& cache() const;
  const Arbiter& arbiter() const;
  const Clocks& clocks() const;
  std::uint64_t clockHertz() const { return clocks().hertz; }
  /// Whether programs become JOP images, and so can be linked and simulated.
  bool hasImages() const;

  const Traits& traits() const;

  /// Whether the processor can run the opcode at all.
  bool implements(MachineOpcode opcode) const;
  /// Whether it runs the opcode by calling a handler.
  bool isSoftware(MachineOpcode opcode) const;
  /// The dearest path of the opcode, with a cache hit. Of a software bytecode, only the dispatch. Empty if
  /// unknown, or if it grows with an operand.
  std::optional<std::uint64_t> cycles(MachineOpcode opcode) const;
  /// The same if it starts in this cycle, which matters only with several cores. Zero where that is empty.
  std::uint64_t cyclesFrom(MachineOpcode opcode, std::uint64_t start) const;
  /// What an invoke, a dispatch or a return costs beyond that when it must load a method of this many words.
  std::uint64_t missCycles(MachineOpcode opcode, unsigned words) const;
  /// Null unless the opcode is a software bytecode with a stated cost.
  const StatedHandler* statedHandler(MachineOpcode opcode) const;

  /// All the rest, for the linker, the simulator and the passes that make code legal.
  const Description& description() const { return *description_; }

 private:
  std::shared_ptr<const Description> description_;
  std::shared_ptr<const Semantics> semantics_;
};

}  // namespace jopt
