// Removes a store that is overwritten before anything can see it, and moves one that only the end of a loop
// needs behind the loop.
//
//     do { total = t += x; }    becomes    do { t += x; } while (++i < n);
//     while (++i < n);                     total = t;

#include <algorithm>

#include "ir/editing/editing.h"
#include "optimizer/cleanup/address.h"
#include "optimizer/cleanup/passes.h"

namespace jopt {
namespace {

class StoreRemoval {
 public:
  StoreRemoval(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context)
      : function_(function), flow_(flow), context_(context), accesses_(function, flow.order, context) {}

  bool removeOverwritten() {
    std::vector<bool> dead(function_.nodes.size());
    for (const ssa::BlockId block : flow_.order) {
      const std::vector<ssa::Value>& body = function_.blocks[block].body;
      for (std::size_t position = 0; position < body.size(); ++position) {
        budget_ = 200;
        dead[body[position]] =
            accesses_.isPlainStore(body[position]) && isOverwritten(body[position], block, position + 1);
      }
    }
    bool changed = false;
    for (const ssa::BlockId block : flow_.order)
      changed |= eraseFromBody(function_.blocks[block], [&](ssa::Value value) { return dead[value]; });
    return changed;
  }

  /// Stops at the first, which makes the control flow stale.
  bool sinkOutOfLoop() {
    const std::vector<ssa::BlockId> homes = definingBlocks(function_, flow_);
    for (const ssa::BlockId block : flow_.order) {
      const LoopId loop = flow_.loops.loopOf(block);
      if (loop == noLoop) continue;
      for (const ssa::Value store : function_.blocks[block].body) {
        if (!accesses_.isPlainStore(store)) continue;
        const ssa::Values& operands = function_[store].operands;
        const bool isInvariant = std::none_of(operands.begin(), operands.end() - 1, [&](ssa::Value part) {
          return homes[part] != ssa::noBlock && flow_.loops.contains(loop, homes[part]);
        });
        if (isInvariant && isUnseenIn(loop, store) && moveToExits(loop, block, store)) return true;
      }
    }
    return false;
  }

 private:
  bool isOverwritten(ssa::Value store, ssa::BlockId id, std::size_t from) {
    const ssa::Block& block = function_.blocks[id];
    for (const ssa::Value value : std::span(block.body).subspan(from)) {
      if (--budget_ < 0 || accesses_.notices(value, store)) return false;
      if (accesses_.effects[value].writes && accesses_.addresses[value] == accesses_.addresses[store])
        return true;
    }
    return --budget_ > 0 && !block.exit.edges.empty() &&
           std::ranges::all_of(block.exit.edges, [&](const ssa::Edge& edge) {
             return !edge.exceptional && !flow_.loops.isBackEdge(id, edge.target) &&
                    isOverwritten(store, edge.target, 0);
           });
  }

  bool isUnseenIn(LoopId loop, ssa::Value store) {
    // Another write matters if a read of the stored location would see it.
    ssa::Node reader = function_[store];
    reader.opcode = accesses_.addresses[store]->load;
    reader.type = function_[reader.operands.back()].type;
    reader.operands.pop_back();
    const ssa::Value load = function_.add(std::move(reader));
    for (const ssa::BlockId block : flow_.loops[loop].vertices) {
      if (function_.blocks[block].exit.hasHandlers()) return false;
      for (const ssa::Value other : function_.blocks[block].body) {
        if (other == store) continue;
        if (accesses_.notices(other, store) ||
            (accesses_.effects[other].writes && context_.effects.mayClobber(function_, other, load)))
          return false;
      }
    }
    return true;
  }

  /// Only if each way out has passed the store, so that its operands hold what it last stored.
  bool moveToExits(LoopId loop, ssa::BlockId home, ssa::Value store) {
    std::vector<std::pair<ssa::BlockId, std::size_t>> exits;
    for (const ssa::BlockId block : flow_.loops[loop].vertices) {
      const std::vector<ssa::Edge>& edges = function_.blocks[block].exit.edges;
      for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        if (flow_.loops.contains(loop, edges[edge].target)) continue;
        if (!flow_.dominators.dominates(home, block)) return false;
        exits.emplace_back(block, edge);
      }
    }
    if (exits.empty() || exits.size() > 2) return false;
    std::erase(function_.blocks[home].body, store);
    for (const auto& [block, edge] : exits) {
      const ssa::BlockId after = splitEdge(function_, block, edge);
      function_.blocks[after].body.push_back(function_.add(function_[store]));
    }
    return true;
  }

  ssa::Function& function_;
  const ssa::ControlFlow& flow_;
  const Context& context_;
  const Accesses accesses_;
  int budget_ = 0;
};

}  // namespace

bool removeStores(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context) {
  StoreRemoval removal(function, flow, context);
  return removal.removeOverwritten() || removal.sinkOutOfLoop();
}

}  // namespace jopt
