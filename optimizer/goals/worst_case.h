#pragma once

#include <boost/dynamic_bitset.hpp>

#include "optimizer/goals/steering.h"

namespace jopt {

/// The longest paths of the entries, with a model of the method cache like that of the analysis: a method or
/// a loop that fits loads each method once, and elsewhere each call loads its callee anew.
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
  double estimate(std::size_t entry) const { return times_[entries_[entry].first].cold.hard; }

 private:
  /// A bit for each method, and then one for the stated handler of each opcode.
  using Methods = boost::dynamic_bitset<>;

  struct MethodTime {
    PathTime warm;  ///< If every access hits.
    PathTime cold;  ///< From an empty cache.
    Methods footprint;
    unsigned blocks = 0;
  };

  struct Load {
    unsigned blocks = 0;
    double cycles = 0;
  };

  const MethodPrice& priceOf(MethodId id) const {
    return tried_ && id == triedId_ ? *tried_ : table_.version(id)->price;
  }
  Load loadOf(const Methods& methods) const;
  void addTargets(const PricedCall& call, Methods& footprint) const;
  PathTime calleeTime(const PricedCall& call, PathTime MethodTime::* which) const;
  MethodTime timeOf(MethodId id);
  PathTime timeWithoutFitting(MethodId id) const;
  /// Times a method again, and then all that can call it. Returns the times that it replaced.
  std::vector<std::pair<MethodId, MethodTime>> retime(MethodId changed);
  double worthOfEntries(PathTime MethodTime::* which, double softShare) const;

  const MethodTable& table_;
  const Context& context_;
  std::vector<std::pair<MethodId, double>> entries_;
  std::vector<MethodId> calleesFirst_;
  std::vector<double> weights_;
  std::vector<double> chanceOfLoad_;
  std::vector<MethodTime> times_;
  std::vector<Load> loads_;
  const MethodPrice* tried_ = nullptr;
  MethodId triedId_ = 0;
};

}  // namespace jopt
