#pragma once

#include <deque>
#include <map>

#include "analysis/values/program/site_view.h"

namespace jopt {

/// Fills a summary. It starts from the roots with nothing stored, and evaluates each method again whenever
/// something that it reads has grown. A method has an instance for each site of its subject, and a general
/// one.
class ProgramSolver : private World {
 public:
  explicit ProgramSolver(ProgramSummary& summary);

  void run();

 private:
  using MethodIndex = std::uint32_t;

  struct Instance {
    MethodIndex method;
    HeapSite context;
    std::vector<ValueInfo> parameters;
    std::vector<Cell> cellsRead;  ///< Sorted.
    unsigned evaluations = 0;
    bool isStale = true;
    bool isCalledUnseen = false;
    bool stopsAtLengthOfNull = false;
    bool nullHasLength = false;
  };

  struct Work {
    std::map<HeapSite, Instance> instances;
    std::vector<std::int64_t> thresholds;
  };

  // solver.cpp: methods and calls.
  void survey(MethodIndex index);
  void surveyOpaque(const Method& method);
  Instance& instanceOf(MethodIndex method, HeapSite context);
  void callUnseen(const Method& method);
  ValueInfo perform(const Step& step, const Evaluation& state) override;
  ValueInfo sharpen(const Step& step, const Evaluation& state, const ValueInfo& plain) override;
  bool resumeAfterLengthsOfNull();
  void evaluate(Instance& instance);
  void noteReads();
  void publish(const Step& step, const Evaluation& state);
  void publishCall(const Step& step, const Evaluation& state);
  void call(MethodIndex callee, std::vector<ValueInfo> arguments, std::span<const Type> types);
  void joinInstances();

  // solver_heap.cpp: fields, elements, and how cells grow.
  std::uint32_t fieldIndex(const Field& field);
  ValueInfo allocate(const Allocation& allocation);
  void publishRows(const Step& step, const Evaluation& state);
  void storeField(const Field* field, const ValueInfo& object, const ValueInfo& value);
  void storeElement(Opcode load, const ValueInfo& array, const ValueInfo& value);
  void copyElements(const ValueInfo& source, const ValueInfo& target);
  void putInHeap(const ValueInfo& value);
  void escape(IdSet sites);
  /// Both return whether it changed.
  bool raise(Cell flag);
  bool grow(ValueInfo& old, const ValueInfo& value, Type type);
  void grow(Cell cell, const ValueInfo& value, Type type);
  void wakeReaders(Cell cell);

  ProgramSummary& summary_;
  const CallGraph& calls_;
  std::vector<Cell> log_;  ///< What the current evaluation has read.
  const SiteView view_{summary_, &log_};
  std::vector<Work> work_;
  CellMap<std::vector<Instance*>> readers_;
  std::unordered_map<const ValueInfo*, unsigned> growths_;
  Instance* current_ = nullptr;
};

}  // namespace jopt
