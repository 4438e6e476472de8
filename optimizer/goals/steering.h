#pragma once

#include "optimizer/goals/method_runs.h"
#include "optimizer/goals/method_table.h"

namespace jopt {

/// A version that a method could have next.
struct Trial {
  std::shared_ptr<const Version> version;
  AccessPlan access;
  std::vector<std::pair<const Method*, double>> absorbed;  ///< See Rewrite.
};

/// A method that has just joined the table; see HelperPlan.
struct NewHelper {
  MethodId id;
  MethodId source;
  MethodId caller;
  double calls;
};

/// An objective: what a change is worth. It works on estimates; the bounds come from the analysis alone.
class Steering {
 public:
  virtual ~Steering() = default;

  /// Works out the weights again, for the methods as they now stand.
  virtual void refresh() = 0;
  /// What one cycle less in each call of the method is worth; 0 if its time does not count.
  virtual double weightOf(MethodId id) const = 0;
  /// Sets the probabilities by which slots and layout are chosen. It may be called from several threads.
  virtual void weigh(ssa::Function& function) const = 0;
  /// In cycles.
  virtual double gainOf(MethodId id, const Trial& trial) = 0;
  /// To be told after the table has been changed.
  virtual void noteChange(MethodId id) = 0;
  virtual void noteHelper(const NewHelper& helper) = 0;
};

/// How often each method is called if each root is, by the frequencies of the call sites. A recursive call
/// adds nothing.
std::vector<double> callFrequencies(const MethodTable& table,
                                    std::span<const std::pair<MethodId, double>> roots);

/// The expected cycles of the whole program, by a profile or else by static probabilities.
std::unique_ptr<Steering> steerForAverage(const MethodTable& table, const RunsByMethod& runs);

}  // namespace jopt
