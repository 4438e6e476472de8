#include <algorithm>

#include "ir/ssa/frequency.h"
#include "optimizer/goals/probabilities.h"
#include "optimizer/goals/steering.h"

namespace jopt {
namespace {

class AverageCaseSteering : public Steering {
 public:
  AverageCaseSteering(const MethodTable& table, const RunsByMethod& runs)
      : table_(table), profiled_(!runs.empty()), weights_(table.size()) {
    for (const auto& [method, ran] : runs) {
      if (const std::optional<MethodId> id = table.idOf(*method))
        weights_[*id] = static_cast<double>(ran.calls);
    }
  }

  void refresh() override {
    if (profiled_) return;
    std::vector<std::pair<MethodId, double>> roots;
    for (const MethodId root : table_.roots()) roots.emplace_back(root, 1);
    weights_ = callFrequencies(table_, roots);
  }

  double weightOf(MethodId id) const override { return weights_[id]; }

  void weigh(ssa::Function& function) const override {
    const ssa::ControlFlow flow(function);
    if (!profiled_) return estimateProbabilities(function, flow);
    reweigh(function, flow, [](ssa::BlockId, const ssa::Edge& edge) { return edge.probability; });
  }

  double gainOf(MethodId id, const Trial& trial) override {
    double saved = table_.version(id)->price.ownCycles - trial.version->price.ownCycles;
    for (const auto& [callee, calls] : trial.absorbed)
      saved += calls * table_.version(*table_.idOf(*callee))->price.ownCycles;
    return weights_[id] * saved;
  }

  void noteChange(MethodId /*id*/) override {}
  void noteHelper(const NewHelper& helper) override {
    weights_.push_back(weights_[helper.caller] * helper.calls);
  }

 private:
  const MethodTable& table_;
  bool profiled_;
  std::vector<double> weights_;
};

}  // namespace

std::vector<double> callFrequencies(const MethodTable& table,
                                    std::span<const std::pair<MethodId, double>> roots) {
  // Guesses multiply down a deep chain of calls, and soon mean nothing.
  constexpr double mostCalls = 1e9;
  std::vector<double> calls(table.size());
  std::vector<MethodId> rootIds;
  for (const auto& [root, count] : roots) {
    rootIds.push_back(root);
    calls[root] += count;
  }
  std::vector<bool> done(table.size());
  for (const MethodId caller : table.callersFirst(rootIds)) {
    done[caller] = true;
    for (const PricedCall& call : table.version(caller)->price.calls) {
      table.forEachTarget(call, [&](MethodId callee) {
        const double share =
            calls[caller] * call.frequency / static_cast<double>(call.targets->methods.size());
        if (!done[callee]) calls[callee] = std::min(calls[callee] + share, mostCalls);
      });
    }
  }
  return calls;
}

std::unique_ptr<Steering> steerForAverage(const MethodTable& table, const RunsByMethod& runs) {
  return std::make_unique<AverageCaseSteering>(table, runs);
}

}  // namespace jopt
