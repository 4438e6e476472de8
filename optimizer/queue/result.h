#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include "optimizer/checking/verdicts.h"
#include "wcet/results/entry_bound.h"

namespace jopt {

/// A candidate that was taken or turned down.
struct Decision {
  std::string kind;
  MemberRef method;
  Origin origin;
  std::string subject;  ///< What it would change, such as the callee.
  bool applied = false;
  std::string reason;
  std::int64_t gain = 0;  ///< In cycles, as the queue estimated it.
  std::int64_t size = 0;  ///< In bytes.
};

/// The bounds that were confirmed at one code size.
struct CurvePoint {
  std::uint64_t codeSize;
  std::vector<std::uint64_t> bounds;
};

struct OptimizerResult {
  std::vector<EntryBound> before;
  std::vector<EntryBound> after;
  std::uint64_t sizeBefore = 0;
  std::uint64_t sizeAfter = 0;
  std::uint64_t sizeLimit = 0;
  std::optional<std::uint64_t> imageWords;
  std::size_t methods = 0;
  std::size_t methodsNotRepresented = 0;
  std::vector<Decision> decisions;
  std::vector<CurvePoint> curve;
  /// Of the changed methods, and of those that keep their code since they differed. Nothing without the
  /// check.
  std::optional<std::vector<MethodVerdict>> checked;
};

}  // namespace jopt
