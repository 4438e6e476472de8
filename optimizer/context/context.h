#pragma once

#include <set>
#include <string>
#include <unordered_map>

#include "analysis/cache/analyses.h"
#include "analysis/initialisation/class_initialisation.h"
#include "prepare/mend/late_faults.h"
#include "targets/link_model.h"

namespace jopt {

/// What passes may ask about the program. The analyses describe it as it was when the context was made.
struct Context : Analyses {
  Context(const Program& whole, const Target& processor, const Usage& usage,
          std::set<std::string> disabled = {}, const std::shared_ptr<ssa::FunctionCache>& functions = {});

  bool isEnabled(std::string_view kind) const { return !disabledKinds.contains(std::string(kind)); }

  /// The effect of a node, less a fault that it is known not to have.
  Effect effectOf(const ssa::Function& function, ssa::Value value) const;
  /// Whether one of the blocks may read the cycle counter, so that no work may move past it.
  bool readsClock(const ssa::Function& function, std::span<const ssa::BlockId> blocks) const;
  /// Whether the field is sure to keep its value over an operation that is a barrier.
  bool outlasts(const Field& field, const ssa::Function& function, ssa::Value barrier) const;
  bool detectsNull(const ssa::Function& function, const ssa::Node& operation) const;

  /// The cycles of an instruction in `owner` when the cache hits. A software bytecode counts with its stated
  /// handler, and a call without its callee.
  std::uint64_t cyclesOf(Symbol owner, const Instruction& instruction) const;
  std::uint64_t cyclesOf(const ssa::Function& function, Opcode opcode) const;

  const Program& program;
  const Target& target;
  const ClassInitialisation& initialisation;
  const LinkModel link;
  const LateFaultPadding lateFaults;
  const std::unordered_map<const Method*, std::string> keptTimes;  ///< Why a method must not get faster.
  /// After a caught division by zero, a runtime that is not mended hangs on a null object of a field access,
  /// but not of a call.
  const bool fieldFaultsMayHang;
  const std::set<std::string> disabledKinds;
  bool verifiesEachPass = false;
};

}  // namespace jopt
