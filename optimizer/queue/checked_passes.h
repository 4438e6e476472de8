#pragma once

#include "optimizer/context/context.h"
#include "optimizer/goals/method_runs.h"
#include "optimizer/queue/options.h"
#include "optimizer/queue/result.h"
#include "support/diagnostics.h"

namespace jopt {

/// Runs the queue over the whole program and checks what it changed. Each pass starts from fresh analyses,
/// which know more of inlined code than those of the pass before. It adds what each did to the result.
class CheckedPasses {
 public:
  CheckedPasses(Program& program, const Target& target, const Usage& usage, OptimizerOptions& options,
                OptimizerResult& result, Diagnostics& diagnostics)
      : program_(program),
        target_(target),
        usage_(usage),
        options_(options),
        result_(result),
        diagnostics_(diagnostics) {}

  /// Returns whether it lowered some bound by half a percent.
  bool run(std::uint64_t sizeLimit, const std::shared_ptr<ssa::FunctionCache>& functions,
           const RunsByMethod& runs);
  /// Call it once the dead methods are gone.
  void finish();

 private:
  /// False if the pass must start again: to put back one method that differs could break the limits.
  bool accept(std::vector<MethodVerdict> verdicts);
  void add(OptimizerResult pass);

  Program& program_;
  const Target& target_;
  const Usage& usage_;
  OptimizerOptions& options_;
  OptimizerResult& result_;
  Diagnostics& diagnostics_;
  unsigned passes_ = 0;
  std::map<MemberRef, MethodVerdict> weakest_;
  std::vector<MethodVerdict> differing_;
};

}  // namespace jopt
