#include "optimizer/rewrite/inlining.h"

#include <algorithm>
#include <utility>

#include "ir/editing/duplication.h"
#include "ir/editing/editing.h"

namespace jopt::ssa {
namespace {

/// Takes the handlers off a block, and turns their landings into blocks that take the exception as a phi.
std::vector<Edge> detachHandlers(Function& function, BlockId block) {
  std::vector<Edge> handlers;
  for (const Edge& edge : function.blocks[block].exit.edges) {
    if (!edge.exceptional) continue;
    Block& landing = function.blocks[edge.target];
    function[landing.body.front()].kind = NodeKind::Phi;
    landing.phis = {landing.body.front()};
    landing.body.erase(landing.body.begin());
    handlers.push_back(edge);
  }
  dropHandlers(function.blocks[block].exit);
  return handlers;
}

void attachHandlers(Function& function, BlockId block, const std::vector<Edge>& handlers) {
  for (const Edge& handler : handlers) {
    const Exit& exit = function.blocks[block].exit;
    if (exit.hasHandlers() && exit.edges.back().catchType.empty()) break;
    const Origin origin = exit.origin;
    const BlockId landing = function.addBlock();
    const Value caught = function.add({.kind = NodeKind::Caught, .type = Type::Reference, .origin = origin});
    function.blocks[landing].body = {caught};
    function.blocks[landing].exit = jumpTo(handler.target, {caught}, origin);
    function.blocks[landing].offPath = function.blocks[handler.target].offPath;
    function.blocks[block].exit.edges.emplace_back(handler).target = landing;
  }
  normalizeProbabilities(function.blocks[block].exit);
}

void coverWithHandlers(Function& function, BlockId block, const std::vector<Edge>& handlers,
                       const Effects& effects) {
  for (std::size_t position = 0; position < function.blocks[block].body.size(); ++position) {
    const Value value = function.blocks[block].body[position];
    const Node& node = function[value];
    // A call can run out of stack, and an allocation out of heap.
    if (node.kind != NodeKind::Operation ||
        (node.opcode < Opcode::invokevirtual && !effects.of(function, value).throws))
      continue;
    if (guardedNode(function.blocks[block]) == value) return attachHandlers(function, block, handlers);
    const BlockId rest = splitBlock(function, block, position + 1);
    attachHandlers(function, block, handlers);
    block = rest;
    position = SIZE_MAX;
  }
  if (function.blocks[block].exit.opcode == Opcode::athrow) attachHandlers(function, block, handlers);
}

void moveOrigins(Function& function, BlockId id, Origin call) {
  Block& block = function.blocks[id];
  for (const Value value : block.body) {
    function[value].origin = function[value].origin.known() ? function[value].origin.inlinedAt(call) : call;
    function[value].cannotFault = false;
    if (function[value].hold == Hold::ToTheEnd) function[value].hold = Hold::Unknown;
  }
  block.exit.origin = block.exit.origin.known() ? block.exit.origin.inlinedAt(call) : call;
}

}  // namespace

std::pair<BlockId, std::size_t> insertThrowing(Function& function, BlockId block, std::size_t position,
                                               Value inserted) {
  std::vector<Value>& body = function.blocks[block].body;
  const bool isGuarded = guardedNode(function.blocks[block]) == body[position];
  body.insert(body.begin() + static_cast<std::ptrdiff_t>(position), inserted);
  if (!isGuarded) return {block, position + 1};
  const std::vector<Edge> handlers = detachHandlers(function, block);
  const BlockId rest = splitBlock(function, block, position + 1);
  attachHandlers(function, block, handlers);
  attachHandlers(function, rest, handlers);
  return {rest, 0};
}

void inlineCall(Function& function, BlockId block, std::size_t position, const Function& callee,
                const Effects& effects) {
  const Value call = function.blocks[block].body[position];
  const Node site = function[call];
  const std::vector<Edge> handlers =
      guardedNode(function.blocks[block]) == call ? detachHandlers(function, block) : std::vector<Edge>();
  const BlockId after = splitBlock(function, block, position + 1);
  function.blocks[block].body.pop_back();
  if (site.type != Type::Void) {
    function[call] = {.kind = NodeKind::Phi, .type = site.type, .origin = site.origin};
    function.blocks[after].phis = {call};
  }

  std::vector<Value> values(callee.nodes.size(), noValue);
  for (std::size_t i = 0; i < callee.parameters.size(); ++i) values[callee.parameters[i]] = site.operands[i];
  const std::vector<BlockId> order = reversePostorder(graphOf(callee));
  const std::vector<BlockId> copies = copyBlocks(callee, order, function, values);
  function.blocks[block].exit = jumpTo(copies[entryBlock], {}, site.origin);
  for (const BlockId original : order) {
    const BlockId copy = copies[original];
    moveOrigins(function, copy, site.origin);
    Exit& exit = function.blocks[copy].exit;
    if (isReturn(exit.opcode)) exit = jumpTo(after, exit.operands, exit.origin);
    if (!handlers.empty()) coverWithHandlers(function, copy, handlers, effects);
  }
}

}  // namespace jopt::ssa
