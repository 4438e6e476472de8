#include "ir/editing/duplication.h"

#include <algorithm>
#include <map>

#include "ir/editing/facts.h"
#include "ir/ssa/control_flow.h"
#include "support/error.h"

namespace jopt::ssa {
namespace {

/// One value with several definitions. It finds the one that reaches a block, and places phis on the way.
class SplitValue {
 public:
  SplitValue(Function& function, const Digraph& graph, Type type)
      : function_(function), graph_(graph), type_(type), reaching_(function.blocks.size(), noValue) {}

  void define(BlockId block, Value value) { reaching_[block] = value; }

  Value reaching(BlockId block) {
    const Value found = lookUp(block);
    while (!unfilled_.empty()) {
      const BlockId join = unfilled_.back();
      unfilled_.pop_back();
      for (const BlockId predecessor : graph_.predecessors(join)) {
        const Value argument = lookUp(predecessor);
        for (Edge& edge : function_.blocks[predecessor].exit.edges) {
          if (edge.target == join) edge.arguments.push_back(argument);
        }
      }
    }
    return found;
  }

 private:
  Value lookUp(BlockId block) {
    while (reaching_[block] == noValue && graph_.predecessors(block).size() == 1)
      block = graph_.predecessors(block)[0];
    if (reaching_[block] == noValue) {
      ensure(block != entryBlock, "a copy of a value reaches each of its uses");
      reaching_[block] = function_.addPhi(block, type_);
      unfilled_.push_back(block);
    }
    return reaching_[block];
  }

  Function& function_;
  const Digraph& graph_;
  Type type_;
  std::vector<Value> reaching_;
  std::vector<BlockId> unfilled_;
};

}  // namespace

std::vector<BlockId> copyBlocks(const Function& source, std::span<const BlockId> blocks, Function& function,
                                std::vector<Value>& values) {
  std::vector<BlockId> copyOf(source.blocks.size(), noBlock);
  values.resize(source.nodes.size(), noValue);
  const auto define = [&](Value& value) { value = values[value] = function.add(source[value]); };
  for (const BlockId original : blocks) {
    Block block = source.blocks[original];
    std::ranges::for_each(block.phis, define);
    std::ranges::for_each(block.body, define);
    copyOf[original] = function.addBlock();
    function.blocks[copyOf[original]] = std::move(block);
  }
  if (&source != &function) {
    for (const auto& [hash, value] : source.constantIndex)
      values[value] = function.constant(source[value].constant());
  }
  for (const BlockId original : blocks) {
    forEachUse(function, copyOf[original], [&](Value& use) {
      if (values[use] != noValue) use = values[use];
    });
    Block& block = function.blocks[copyOf[original]];
    for (Edge& edge : block.exit.edges) {
      if (copyOf[edge.target] != noBlock) edge.target = copyOf[edge.target];
    }
  }
  copyFacts(source, function, copyOf, values);
  return copyOf;
}

Duplicator::Duplicator(Function& function, std::span<const BlockId> region)
    : function_(function), region_(region.begin(), region.end()) {
  for (std::size_t next = 0; next < region_.size(); ++next) {
    for (const Edge& edge : function.blocks[region_[next]].exit.edges) {
      if (edge.exceptional && std::ranges::find(region_, edge.target) == region_.end())
        region_.push_back(edge.target);
    }
  }
}

std::vector<BlockId> Duplicator::copy() {
  Copy& made = copies_.emplace_back();
  made.blocks = copyBlocks(function_, region_, function_, made.values);
  return made.blocks;
}

void Duplicator::repairUses() {
  std::vector<bool> inside(function_.blocks.size());
  std::vector<BlockId> home(function_.nodes.size(), noBlock);
  for (const BlockId block : region_) {
    inside[block] = true;
    for (const Copy& made : copies_) inside[made.blocks[block]] = true;
    for (const Value phi : function_.blocks[block].phis) home[phi] = block;
    for (const Value value : function_.blocks[block].body) home[value] = block;
  }

  const Digraph graph = graphOf(function_);
  std::map<Value, std::vector<BlockId>> usesOutside;
  for (const BlockId block : reversePostorder(graph)) {
    if (inside[block]) continue;
    forEachUse(function_, block, [&](Value use) {
      if (home[use] != noBlock) usesOutside[use].push_back(block);
    });
  }

  for (const auto& [value, users] : usesOutside) {
    SplitValue split(function_, graph, function_[value].type);
    split.define(home[value], value);
    for (const Copy& made : copies_) split.define(made.blocks[home[value]], made.values[value]);
    for (const BlockId user : users) {
      const Value reaching = split.reaching(user);
      forEachUse(function_, user, [&](Value& use) {
        if (use == value) use = reaching;
      });
    }
  }
}

}  // namespace jopt::ssa
