#pragma once

#include <cstdint>
#include <vector>

#include "wcet/lp/solver.h"
#include "wcet/model/route.h"

namespace jopt {

using SubproblemId = std::uint32_t;

struct CopyId {
  SubproblemId subproblem = 0;
  std::uint32_t copy = 0;
  auto operator<=>(const CopyId&) const = default;
};

/// The variables of one route. A route has a copy in each scope of the cache that calls it.
struct RouteCopy {
  const Route* route;
  std::vector<VariableId> variables;  ///< By arc. Arcs that always run together share one.
  std::vector<CopyId> callees;        ///< By arc, where the arc calls a route.
};

/// What a variable or a row stands for.
struct LinearLabel {
  const char* what;
  const MethodShape* shape;
  InstructionIndex instruction;
};

/// The linear program of one call of a route, with the callees that share a scope of the cache with it. Any
/// other callee is a subproblem of its own, whose optimum is its price here. So the work grows with the size
/// of the program and not with its square, and the duals of all still prove the optimum of their union.
struct Subproblem {
  /// An access that can miss: the variable that counts it, and the copy that its miss is charged to.
  struct Access {
    VariableId variable;
    std::uint32_t copy;
  };

  struct Misses {
    VariableId variable;
    std::uint64_t cycles;
    std::vector<Access> accesses;
  };

  /// Counts the calls. Row 0 keeps it to 1.
  static constexpr VariableId calls = 0;

  VariableId addVariable(const LinearLabel& label, Rational cost = {}) {
    variableLabels.push_back(label);
    return program.addVariable(std::move(cost));
  }
  void addRow(const LinearLabel& label, std::vector<LinearTerm> terms,
              LinearProgram::Relation relation = LinearProgram::Relation::AtMost, std::int64_t limit = 0) {
    program.addRow(std::move(terms), relation, limit);
    if (program.rows.back().terms.empty()) {
      program.rows.pop_back();
    } else {
      rowLabels.push_back(label);
    }
  }

  LinearProgram program;  ///< Its costs leave out those of `callees`.
  std::vector<LinearLabel> variableLabels;
  std::vector<LinearLabel> rowLabels;
  std::vector<RouteCopy> copies;  ///< The first is that of the route itself.
  std::vector<Misses> misses;
  std::vector<std::pair<VariableId, SubproblemId>> callees;
  LinearSolution solution;
};

}  // namespace jopt
