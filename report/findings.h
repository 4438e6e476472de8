#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "optimizer/optimizer.h"
#include "report/baseline.h"

namespace jopt {

/// What `wcet` or `optimize` has to tell, in any form.
struct Findings {
  std::span<const EntryBound> bounds;  ///< With their paths.
  std::uint64_t codeSize = 0;
  const OptimizerResult* optimization = nullptr;
  std::optional<BaselineComparison> comparison;

  std::span<const EntryBound> boundsBefore() const {
    return optimization ? optimization->before : std::span<const EntryBound>();
  }
};

}  // namespace jopt
