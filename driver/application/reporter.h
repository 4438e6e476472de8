#pragma once

#include <optional>

#include "driver/application/application.h"
#include "report/html/page.h"
#include "targets/simulator/simulator.h"

namespace jopt {

/// The end of `wcet` and `optimize`: the reports that the options ask for, and the demands that they make.
class Reporter {
 public:
  static Options options();

  /// Reads its options at once, so that a mistake in them shows before the work is done. The application
  /// must have been prepared.
  Reporter(Invocation& invocation, const Application& application, std::string command);

  /// What the reports need to know of each bound.
  BoundOptions detail() const;

  const Profile* profile() const { return profile_ ? &*profile_ : nullptr; }

  /// Writes the reports, and prints the summary between `preface` and `postscript`. Then it throws
  /// DemandNotMet if a deadline is missed or a bound has risen past the tolerance.
  void report(Findings findings, const std::string& preface, const std::string& postscript);

 private:
  struct Tolerance {
    std::uint64_t cycles = 0;
    std::uint64_t hundredthsOfPercent = 0;
  };

  std::vector<std::string> regressionsIn(const Findings& findings) const;
  void warnOfIdleFacts(const Findings& findings) const;
  void warnOfDeepStacks(const Findings& findings) const;

  Invocation& invocation_;
  const Application& application_;
  std::optional<Profile> profile_;
  PageContent page_;
  std::optional<Baseline> baseline_;
  std::optional<Tolerance> tolerance_;
};

/// Writes the page of a run: what it observed of each entry, beside the bounds if there are any.
void writeRunPage(Invocation& invocation, const Application& application, const Profile& profile,
                  std::span<const Measurement> measurements);

}  // namespace jopt
