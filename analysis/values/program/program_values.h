#pragma once

#include <memory>

#include "analysis/heap/effects.h"
#include "analysis/values/domain/value_info.h"

namespace jopt {

class ProgramSummary;

/// What holds of fields, parameters and results in every run of the program. It is proved from the code and
/// rests on no flow fact, so the optimizer may act on it. Const members may be called from several threads.
class ProgramValues {
 public:
  /// Both must outlive it.
  ProgramValues(const CallGraph& calls, const Effects& effects);
  ProgramValues(ProgramValues&&) noexcept;
  ProgramValues& operator=(ProgramValues&&) noexcept;
  ~ProgramValues();

  /// What a read in `reader` can give. The default is left out only where a store must have come first.
  ValueInfo ofField(const Field& field, const Method& reader) const;
  /// The receiver is parameter 0. Both know nothing of a method that was added since.
  ValueInfo ofParameter(const Method& method, unsigned position) const;
  ValueInfo ofResult(const Method& method) const;

  /// Frees the code that was evaluated, which is most of the memory. The answers stay the same.
  void dropCode();

  const ProgramSummary& summary() const { return *summary_; }

 private:
  std::unique_ptr<ProgramSummary> summary_;
};

}  // namespace jopt
