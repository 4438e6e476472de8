#pragma once

#include <vector>

#include "wcet/model/method_shape.h"

namespace jopt {

/// The calls that lead from the entries to each method, in each context in which it was walked.
class CallPaths {
 public:
  using Visit = std::uint32_t;

  /// An invoke or a software bytecode, in any context.
  struct Call {
    const MethodShape* shape;
    InstructionIndex instruction;
    bool operator==(const Call&) const = default;
  };

  Visit addVisit(const MethodShape& shape);
  Visit addEntry(const MethodShape& shape) { return entries_.emplace_back(addVisit(shape)); }
  void addCall(Visit from, InstructionIndex instruction, Visit to) {
    visits_[from].callees.emplace_back(instruction, to);
  }

  const MethodShape& shapeOf(Visit visit) const { return *visits_[visit].shape; }
  /// Calls that lead to it, from one in the entry on.
  std::vector<Call> pathTo(Visit visit) const;
  /// By visit, whether it is reached if the call never runs.
  std::vector<bool> reachedWithout(const Call& call) const;

 private:
  struct Node {
    const MethodShape* shape;
    std::vector<std::pair<InstructionIndex, Visit>> callees;
  };

  std::vector<Node> visits_;
  std::vector<Visit> entries_;
};

}  // namespace jopt
