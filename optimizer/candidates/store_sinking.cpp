// Moves a store from one arm of an `if` into the next `if`, to the arm that does not overwrite it. Where it
// did not run before, it then stores what is there already. So no path has both stores.
//
//     if (x > y) { a[0] = y; a[1] = y = x; }    becomes    if (x > y) { a[0] = y; y = x; }
//     if (y > z) { a[1] = z; a[2] = y; }                   if (y > z) { a[1] = z; a[2] = y; }
//                                                          else a[1] = y;

#include "ir/editing/editing.h"
#include "optimizer/candidates/candidate.h"
#include "optimizer/cleanup/address.h"

namespace jopt {
namespace {

/// The store is the last operation of `arm`, and `phi` has what its location holds on each way into `join`.
struct SinkableStore {
  ssa::BlockId arm;
  ssa::Value store;
  ssa::Value load;  ///< Of the same location, before the first `if`. It has the operands for the new store.
  ssa::BlockId join;
  ssa::Value phi;
  std::size_t edge;  ///< Of the second `if`, on which the store is still needed.
};

class StoreSinking {
 public:
  explicit StoreSinking(const MethodView& view)
      : view_(view), function_(view.function), accesses_(view.function, view.flow.order, view.context) {}

  std::optional<SinkableStore> at(ssa::BlockId join) const {
    const auto from = view_.flow.graph.predecessors(join);
    const ssa::Block& block = function_.blocks[join];
    if (from.size() != 2 || view_.flow.loops.loopHeadedBy(join) != noLoop ||
        !isConditionalBranch(block.exit.opcode))
      return std::nullopt;
    for (std::size_t i = 0; i < 2; ++i) {
      const ssa::Block& arm = function_.blocks[from[i]];
      if (arm.body.empty() || arm.exit.edges.size() != 1 || !accesses_.isPlainStore(arm.body.back()))
        continue;
      const ssa::Value store = arm.body.back();
      const auto notices = [&](ssa::Value other) {
        return accesses_.effects[other].writes || accesses_.notices(other, store);
      };
      const std::optional<std::size_t> edge = edgeThatNeeds(block.exit, store);
      if (!edge || std::ranges::any_of(block.body, notices)) continue;
      for (std::size_t position = 0; position < block.phis.size(); ++position) {
        const ssa::Value load = argumentOf(from[1 - i], join, position);
        if (argumentOf(from[i], join, position) == function_[store].operands.back() &&
            stillHolds(load, store, from[1 - i], join))
          return SinkableStore{from[i], store, load, join, block.phis[position], *edge};
      }
    }
    return std::nullopt;
  }

 private:
  ssa::Value argumentOf(ssa::BlockId from, ssa::BlockId to, std::size_t position) const {
    return std::ranges::find(function_.blocks[from].exit.edges, to, &ssa::Edge::target)->arguments[position];
  }

  /// Whether `load` read the store's location just before the first `if`, and the way on by `other` has not
  /// changed that.
  bool stillHolds(ssa::Value load, ssa::Value store, ssa::BlockId other, ssa::BlockId join) const {
    const ssa::BlockId fork = view_.flow.dominators.parent(join);
    const std::vector<ssa::Value>& before = function_.blocks[fork].body;
    const auto place = std::ranges::find(before, load);
    if (place == before.end() || accesses_.addresses[load] != accesses_.addresses[store]) return false;
    const auto changesIt = [&](ssa::Value value) {
      const std::optional<HeapAddress>& address = accesses_.addresses[value];
      return accesses_.effects[value].writes &&
             !(address && address->isApartFrom(*accesses_.addresses[load]));
    };
    const auto ways = view_.flow.graph.predecessors(other);
    return std::none_of(place, before.end(), changesIt) &&
           (other == fork || (ways.size() == 1 && ways[0] == fork &&
                              std::ranges::none_of(function_.blocks[other].body, changesIt)));
  }

  /// The one edge whose other overwrites the store before anything can see it.
  std::optional<std::size_t> edgeThatNeeds(const ssa::Exit& exit, ssa::Value store) const {
    for (std::size_t edge = 0; edge < 2; ++edge) {
      const ssa::BlockId target = exit.edges[edge].target;
      for (const ssa::Value value : function_.blocks[target].body) {
        if (view_.flow.graph.predecessors(target).size() != 1 || accesses_.notices(value, store)) break;
        if (accesses_.effects[value].writes && accesses_.addresses[value] == accesses_.addresses[store])
          return 1 - edge;
      }
    }
    return std::nullopt;
  }

  const MethodView& view_;
  const ssa::Function& function_;
  const Accesses accesses_;
};

void sink(ssa::Function& function, const SinkableStore& found) {
  ssa::Node store = function[found.store];
  store.operands = function[found.load].operands;
  store.operands.push_back(found.phi);
  std::erase(function.blocks[found.arm].body, found.store);
  const ssa::BlockId place = splitEdge(function, found.join, found.edge);
  function.blocks[place].body.push_back(function.add(std::move(store)));
}

}  // namespace

void proposeSinkingStores(const MethodView& view, std::vector<Candidate>& candidates) {
  if (!view.context.target.traits().timingIsExact) return;
  const StoreSinking sinking(view);
  for (const ssa::BlockId join : view.flow.order) {
    const std::optional<SinkableStore> found =
        view.function.blocks[join].offPath ? std::nullopt : sinking.at(join);
    if (!found) continue;
    const ssa::Node& store = view.function[found->store];
    candidates.push_back(
        {.origin = store.origin,
         .subject = std::string(nameOf(store.opcode)) + ", moved to where it is not overwritten",
         .cycles = view.frequencies[found->arm] * static_cast<double>(view.context.cyclesOf(
                                                      view.function.method->owner, store.asInstruction())),
         .apply = [found](Rewrite& rewrite) { sink(rewrite.function, *found); }});
  }
}

}  // namespace jopt
