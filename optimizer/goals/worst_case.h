#pragma once

#include <map>

#include "optimizer/goals/steering.h"
#include "wcet/cache/footprint.h"

namespace jopt {

/// The longest paths of the entries, with a model of the method cache like that of the analysis: a method or
/// a loop that fits loads each method once, and elsewhere each call loads its callee anew.
///
/// A change is followed through its nearest callers only, so that its cost does not grow with the depth of
/// calls. Beyond them it counts by how often they are called, and times are updated when they are next
/// needed.
class WorstCaseSteering : public Steering {
 public:
  /// Each entry with what one of its cycles is worth. Only methods that have paths in their price count.
  WorstCaseSteering(const MethodTable& table, const Context& context,
                    std::vector<std::pair<MethodId, double>> entries);

  void refresh() override;
  double weightOf(MethodId id) const override { return weights_[id]; }
  void weigh(ssa::Function& function) const override;
  double gainOf(MethodId id, const Trial& trial) override;
  void noteChange(MethodId id) override;
  void noteHelper(const NewHelper& helper) override;

  void setWorth(std::size_t entry, double worth) { entries_[entry].second = worth; }
  /// From the first instruction of the entry at this position to its last.
  double estimate(std::size_t entry);

 private:
  using Worths = std::vector<std::pair<MethodId, double>>;

  struct MethodTime {
    PathTime warm;  ///< If every access hits.
    PathTime cold;  ///< From an empty cache.
    CacheFootprint footprint;
  };

  /// The methods that are timed again when one changes.
  struct Reach {
    std::vector<MethodId> calleesFirst;
    std::vector<MethodId> callersBeyond;
  };

  const MethodPrice& priceOf(MethodId id) const {
    return tried_ && id == triedId_ ? *tried_ : table_.version(id)->price;
  }
  MethodTime noTime() const { return {.footprint = CacheFootprint(context_.target.cache())}; }
  /// The cycles of loading each method once.
  double loadOf(const CacheFootprint& footprint) const;
  void addTargets(const PricedCall& call, CacheFootprint& footprint) const;
  PathTime calleeTime(const PricedCall& call, PathTime MethodTime::* which) const;
  MethodTime timeOf(MethodId id);
  PathTime timeWithoutFitting(MethodId id) const;
  void noteCallsOf(MethodId caller);
  void noteOrder();
  Reach reachOf(MethodId changed) const;
  void retime(const Reach& reach);
  void retimeAll();
  /// The methods by whose times a change within `reach` is judged, each with what one of its cycles is worth.
  Worths worthsOf(const Reach& reach) const;
  double worthOf(const Worths& worths, PathTime MethodTime::* which, double softShare) const;

  const MethodTable& table_;
  const Context& context_;
  Worths entries_;
  std::vector<MethodId> calleesFirst_;
  std::vector<std::uint32_t> positions_;        ///< In `calleesFirst_`, of the methods that are in it.
  std::vector<std::vector<MethodId>> callers_;  ///< In any version since the last refresh.
  std::vector<double> weights_;
  std::vector<double> chanceOfLoad_;
  std::vector<MethodTime> times_;
  bool hasStaleTimes_ = false;                   ///< A change had callers beyond its reach.
  std::vector<double> loads_;                    ///< The expected cycles of loading each method.
  std::map<std::uint32_t, double> statedLoads_;  ///< By CacheFootprint::statedMethod.
  const MethodPrice* tried_ = nullptr;
  MethodId triedId_ = 0;
};

}  // namespace jopt
