#include "ir/editing/editing.h"

#include <algorithm>
#include <utility>

#include "ir/editing/facts.h"

namespace jopt::ssa {

void Substitution::replace(Value old, Value replacement) {
  if (old >= replacements_.size()) replacements_.resize(old + 1, noValue);
  if (resolve(replacement) != old) replacements_[old] = replacement;
}

Value Substitution::resolve(Value value) const {
  while (replaces(value)) value = replacements_[value];
  return value;
}

bool Substitution::applyTo(Function& function) const {
  if (replacements_.empty()) return false;
  bool changed = false;
  for (BlockId block = 0; block < function.blocks.size(); ++block) {
    forEachUse(function, block, [&](Value& use) {
      changed |= replaces(use);
      use = resolve(use);
    });
  }
  return changed;
}

Exit jumpTo(BlockId target, Values arguments, Origin origin) {
  return {.edges = {{.target = target, .arguments = std::move(arguments)}}, .origin = origin};
}

Value guardedNode(const Block& block) {
  return block.exit.opcode == Opcode::goto_ && block.exit.hasHandlers() ? block.body.back() : noValue;
}

bool isLanding(const Function& function, BlockId block) {
  const std::vector<Value>& body = function.blocks[block].body;
  return !body.empty() && function[body.front()].kind == NodeKind::Caught;
}

void dropHandlers(Exit& exit) {
  std::erase_if(exit.edges, [](const Edge& edge) { return edge.exceptional; });
  if (!exit.edges.empty()) exit.edges.front().probability = certain;
}

bool eraseFromBody(Block& block, const std::function<bool(Value)>& shouldGo) {
  const Value guarded = guardedNode(block);
  if (std::erase_if(block.body, shouldGo) == 0) return false;
  if (guarded != noValue && (block.body.empty() || block.body.back() != guarded)) dropHandlers(block.exit);
  return true;
}

bool erasePhis(Function& function, const std::function<bool(Value)>& shouldGo) {
  bool changed = false;
  for (Block& block : function.blocks) {
    for (Edge& edge : block.exit.edges) {
      const std::vector<Value>& phis = function.blocks[edge.target].phis;
      for (std::size_t i = std::min(phis.size(), edge.arguments.size()); i-- > 0;) {
        if (shouldGo(phis[i])) edge.arguments.erase(edge.arguments.begin() + static_cast<std::ptrdiff_t>(i));
      }
    }
  }
  for (Block& block : function.blocks) changed |= std::erase_if(block.phis, shouldGo) > 0;
  return changed;
}

void keepOnlyEdge(Exit& exit, std::size_t edge) {
  exit = jumpTo(exit.edges[edge].target, exit.edges[edge].arguments, exit.origin);
}

BlockId splitEdge(Function& function, BlockId from, std::size_t edge) {
  const BlockId middle = function.addBlock();
  Exit& exit = function.blocks[from].exit;
  Edge& split = exit.edges[edge];
  function.blocks[middle].exit = jumpTo(split.target, std::exchange(split.arguments, {}), exit.origin);
  function.blocks[middle].offPath = function.blocks[from].offPath || function.blocks[split.target].offPath;
  split.target = middle;
  return middle;
}

BlockId splitBlock(Function& function, BlockId block, std::size_t position) {
  const BlockId rest = function.addBlock();
  Block& head = function.blocks[block];
  Block& tail = function.blocks[rest];
  tail.body.assign(head.body.begin() + static_cast<std::ptrdiff_t>(position), head.body.end());
  head.body.resize(position);
  tail.offPath = head.offPath;
  tail.exit = std::move(head.exit);
  head.exit = jumpTo(rest, {}, tail.exit.origin);
  return rest;
}

BlockId preheaderOf(const Function& function, const ControlFlow& flow, LoopId loop) {
  BlockId found = noBlock;
  for (const BlockId predecessor : flow.graph.predecessors(flow.loops[loop].header)) {
    if (flow.loops.contains(loop, predecessor)) continue;
    const Exit& exit = function.blocks[predecessor].exit;
    if (found != noBlock || exit.opcode != Opcode::goto_ || exit.hasHandlers()) return noBlock;
    found = predecessor;
  }
  return found;
}

bool addPreheaders(Function& function, const ControlFlow& flow) {
  bool added = false;
  for (LoopId loop = 0; loop < flow.loops.loops().size(); ++loop) {
    if (preheaderOf(function, flow, loop) != noBlock) continue;
    const BlockId header = flow.loops[loop].header;
    const BlockId preheader = function.addBlock();
    std::vector<Edge*> entries;
    Origin origin;
    for (const BlockId predecessor : flow.graph.predecessors(header)) {
      if (flow.loops.contains(loop, predecessor)) continue;
      origin = function.blocks[predecessor].exit.origin;
      for (Edge& edge : function.blocks[predecessor].exit.edges) {
        if (edge.target == header) entries.push_back(&edge);
      }
    }
    Values arguments;
    if (entries.size() == 1) {
      arguments = std::exchange(entries.front()->arguments, {});
    } else {
      for (const Value phi : function.blocks[header].phis)
        arguments.push_back(function.addPhi(preheader, function[phi].type));
    }
    for (Edge* entry : entries) entry->target = preheader;
    function.blocks[preheader].exit = jumpTo(header, std::move(arguments), origin);
    function.blocks[preheader].offPath = function.blocks[header].offPath;
    added = true;
  }
  return added;
}

void compact(Function& function) {
  const std::vector<BlockId> order = reversePostorder(graphOf(function));
  std::vector<BlockId> newBlock(function.blocks.size(), noBlock);
  for (BlockId position = 0; position < order.size(); ++position) newBlock[order[position]] = position;

  Function fresh{.method = function.method};
  fresh.nodes.reserve(function.nodes.size());
  fresh.blocks.reserve(order.size());
  std::vector<Value> newValue(function.nodes.size(), noValue);
  const auto renumber = [&](Value& value) {
    if (newValue[value] == noValue) {
      newValue[value] = function.isConstant(value) ? fresh.constant(function[value].constant())
                                                   : fresh.add(std::move(function[value]));
    }
    value = newValue[value];
  };
  fresh.parameters = std::move(function.parameters);
  std::ranges::for_each(fresh.parameters, renumber);
  for (const BlockId old : order) {
    Block& block = fresh.blocks.emplace_back(std::move(function.blocks[old]));
    std::ranges::for_each(block.phis, renumber);
    for (Value& value : block.body) {
      std::ranges::for_each(function[value].operands, renumber);
      renumber(value);
    }
    forEachExitUse(block.exit, renumber);
    for (Edge& edge : block.exit.edges) edge.target = newBlock[edge.target];
  }
  fresh.facts = std::move(function.facts);
  compactFacts(fresh, newBlock);
  function = std::move(fresh);
}

std::size_t countNodes(const Function& function, std::span<const BlockId> blocks) {
  std::size_t count = 0;
  for (const BlockId id : blocks)
    count += function.blocks[id].phis.size() + function.blocks[id].body.size() + 1;
  return count;
}

}  // namespace jopt::ssa
