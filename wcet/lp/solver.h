#pragma once

#include "wcet/lp/linear_program.h"

namespace jopt {

/// An optimum, with the duals that prove it to be one.
struct LinearSolution {
  Rational optimum;
  std::vector<Rational> values;  ///< By variable.
  std::vector<Rational> duals;   ///< By row.
};

/// A vertex of a linear program: the variables that may differ from 0, and as many rows that hold with
/// equality and so decide them.
struct Basis {
  std::vector<bool> isBasic;  ///< By variable.
  std::vector<bool> isTight;  ///< By row.
};

/// The optimum as Clp finds it in floating point, which may be neither optimal nor feasible.
Basis estimateBasis(const LinearProgram& program);

/// The exact optimum, found by the simplex method from `start`, or from zero if that is no feasible vertex.
/// Zero must be feasible, and the optimum finite.
LinearSolution solveFrom(const LinearProgram& program, Basis start);

inline LinearSolution solve(const LinearProgram& program) {
  return solveFrom(program, estimateBasis(program));
}

}  // namespace jopt
