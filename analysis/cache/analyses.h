#pragma once

#include "analysis/values/program/program_values.h"
#include "ir/ssa/function_cache.h"

namespace jopt {

/// Sets Usage::addressesOnlyDevices, unless it is set.
Usage withAddressesJudged(const Program& program, const Semantics& semantics, Usage usage,
                          const std::shared_ptr<ssa::FunctionCache>& functions);

/// The analyses of a whole program. They stay true while methods are rewritten to do the same, though they
/// then know less than they could.
///
/// A method's identity is its address. That lasts through new code and a new descriptor, and until the method
/// is removed.
struct Analyses {
  /// `program` and `semantics` must outlive it. `functions` may come from an earlier analysis of the program.
  Analyses(const Program& program, const Semantics& semantics, const Usage& usage,
           const std::shared_ptr<ssa::FunctionCache>& functions = {})
      : calls(program, semantics, withAddressesJudged(program, semantics, usage, functions), functions),
        effects(calls),
        values(calls, effects) {}
  Analyses(const Analyses&) = delete;
  Analyses& operator=(const Analyses&) = delete;

  /// Those of the program as it stands now. Only the methods that changed or were added are read again.
  Analyses updated() const { return {calls.program(), calls.semantics(), calls.usage(), calls.functions()}; }

  const CallGraph calls;
  Effects effects;
  ProgramValues values;
};

}  // namespace jopt
