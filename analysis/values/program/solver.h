#pragma once

#include "analysis/values/program/summary.h"

namespace jopt {

/// Fills a summary. It starts from the roots with nothing stored, and evaluates each method again whenever
/// something that it reads has grown.
class ProgramSolver : private World {
 public:
  explicit ProgramSolver(ProgramSummary& summary);

  void run();

 private:
  using MethodIndex = std::uint32_t;

  struct Work {
    bool isStale = false;
    bool isCalledUnseen = false;
    bool stopsAtLengthOfNull = false;
    bool nullHasLength = false;
    unsigned evaluations = 0;
    ArraySites sitesRead = 0;
    std::vector<MethodIndex> callers;

    std::vector<std::int64_t> thresholds;
  };

  void survey(MethodIndex index);
  void surveyOpaque(const Method& method);

  std::uint32_t fieldIndex(const Field& field);
  void callUnseen(const Method& method);

  ValueInfo perform(const Step& step, const Evaluation& state) override;
  bool resumeAfterLengthsOfNull();
  void evaluate(MethodIndex index);
  void publish(const Step& step, const Evaluation& state);
  void publishCall(const Step& step, const Evaluation& state);
  void publishAllocation(const Step& step, const Evaluation& state);
  void storeField(const Field* field, const ValueInfo& value);
  void storeElement(Opcode load, ArraySites sites, const ValueInfo& value);
  void escape(ArraySites sites);
  bool grow(ValueInfo& cell, const ValueInfo& value, Type type);

  ProgramSummary& summary_;
  const CallGraph& calls_;
  std::vector<Work> work_;
  std::vector<std::vector<MethodIndex>> fieldReaders_;
  std::unordered_map<const ValueInfo*, unsigned> growths_;
  ArraySiteNumbering numbering_;
  ArraySites changedSites_ = 0;
  MethodIndex current_ = 0;
};

}  // namespace jopt
