#pragma once

#include "analysis/cache/analyses.h"
#include "optimizer/checking/verdicts.h"
#include "support/diagnostics.h"
#include "targets/target.h"

namespace jopt {

/// For each method, those whose work has moved into it, and the new ones that its work has moved into.
using Absorptions = std::unordered_map<const Method*, std::vector<const Method*>>;

/// Holds each rewritten method against its input. Each is checked by itself: it runs the input's code of the
/// callees that it absorbed, and any other call stays a call.
class SelfCheck {
 public:
  /// Before any method is rewritten. `analyses` are those that the optimizer uses.
  SelfCheck(Program& program, const Analyses& analyses, const Target& target);

  /// Of the methods that have other code now and can still run, in the order of their classes.
  std::vector<MethodVerdict> run(const Absorptions& absorbed) const;
  /// Gives every method its input's code again, and removes the new ones.
  void restoreInput() const;

 private:
  MethodVerdict check(const Method& method, const Absorptions& absorbed,
                      const symbolic::Effort& effort) const;

  Program& program_;
  const Analyses& analyses_;
  const Target& target_;
  std::unordered_map<const Method*, std::shared_ptr<const Code>> input_;
};

/// One warning for each, and the shortest of their reproducers.
void warnOfDifferences(std::span<const MethodVerdict> differing, Diagnostics& diagnostics);

}  // namespace jopt
