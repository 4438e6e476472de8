#include <algorithm>

#include "wcet/results/worst_path.h"

namespace jopt {
namespace {

/// Unfolds the graph of visits into a tree. A node takes a share of each visit that it stands for.
class CallTreeUnfolder {
 public:
  struct Share {
    const WorstPath::Visit* visit;
    Rational calls;
  };

  CallTreeUnfolder(const WorstPath& path, std::uint64_t leastCycles)
      : path_(path), leastCycles_(leastCycles) {}

  /// The tree can be exponentially larger than the graph.
  bool isOverfull() const { return leastCycles_ == 0 && nodes_ > 20'000; }

  PathNode unfold(const std::vector<Share>& shares) {
    PathNode node = totalsOf(shares);
    node.self = node.total;
    node.selfAllocatedWords = node.totalAllocatedWords;
    ++nodes_;
    for (const auto& [site, callees] : calleesOf(shares)) {
      const PathNode totals = totalsOf(callees);
      if (totals.calls == 0 || totals.total.sum() < leastCycles_ || isOverfull()) continue;
      PathNode& child = node.children.emplace_back(unfold(callees));
      child.site = site.first;
      child.origin = shares.front().visit->copy->route->shape->instruction(site.first).origin;
      node.self.execution -= child.total.execution;
      node.self.calls -= child.total.calls;
      node.self.cacheMisses -= child.total.cacheMisses;
      node.selfAllocatedWords -= child.totalAllocatedWords;
    }
    return node;
  }

 private:
  using Site = std::pair<InstructionIndex, MemberRef>;

  static PathNode totalsOf(const std::vector<Share>& shares) {
    WorstPath::Amounts total;
    Rational calls;
    for (const Share& share : shares) {
      total.add(share.visit->total, share.calls / share.visit->counts[0]);
      calls += share.calls;
    }
    return {.method = shares.front().visit->copy->route->shape->method.ref(),
            .calls = WorstPath::rounded(calls),
            .total = total.cycles(),
            .totalAllocatedWords = total.words.count().value_or(INT64_MAX)};
  }

  std::map<Site, std::vector<Share>> calleesOf(const std::vector<Share>& shares) const {
    std::map<Site, std::vector<Share>> sites;
    for (const auto& [visit, calls] : shares) {
      for (std::size_t index = 0; index < visit->counts.size(); ++index) {
        const Arc& arc = visit->copy->route->arcs[index];
        if (arc.callee() == nullptr || visit->counts[index].isZero()) continue;
        const auto callee = path_.visits().find(visit->copy->callees[index]);
        if (callee == path_.visits().end()) continue;
        std::vector<Share>& callees = sites[{arc.last(), arc.callee()->shape->method.ref()}];
        auto share = std::ranges::find(callees, &callee->second, &Share::visit);
        if (share == callees.end()) share = callees.insert(share, {&callee->second});
        share->calls += visit->counts[index] * calls / visit->counts[0];
      }
    }
    return sites;
  }

  const WorstPath& path_;
  std::uint64_t leastCycles_;
  std::size_t nodes_ = 0;
};

}  // namespace

PathNode callTreeOf(const WorstPath& path) {
  const std::vector<CallTreeUnfolder::Share> root = {{&path.visits().at(path.root()), 1}};
  CallTreeUnfolder whole(path, 0);
  PathNode tree = whole.unfold(root);
  if (whole.isOverfull()) return CallTreeUnfolder(path, tree.total.sum() / 1000 + 1).unfold(root);
  return tree;
}

}  // namespace jopt
