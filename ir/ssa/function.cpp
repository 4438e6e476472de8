#include "ir/ssa/function.h"

#include <algorithm>

namespace jopt::ssa {

Value Function::add(Node node) {
  nodes.push_back(std::move(node));
  return nodes.size() - 1;
}

Value Function::addOperation(Opcode opcode, Type type, Values operands, Origin origin) {
  Node& node = nodes.emplace_back();
  node.opcode = opcode;
  node.type = type;
  node.operands = std::move(operands);
  node.origin = origin;
  return nodes.size() - 1;
}

Value Function::addPhi(BlockId block, Type type) {
  Node& node = nodes.emplace_back();
  node.kind = NodeKind::Phi;
  node.type = type;
  blocks[block].phis.push_back(nodes.size() - 1);
  return nodes.size() - 1;
}

BlockId Function::addBlock() {
  blocks.emplace_back();
  return blocks.size() - 1;
}

Value Function::constant(const Constant& value) {
  const std::size_t hash = hashOf(value);
  auto at = std::ranges::lower_bound(constantIndex, std::pair<std::size_t, Value>(hash, 0));
  for (; at != constantIndex.end() && at->first == hash; ++at) {
    if (nodes[at->second].constant() == value) return at->second;
  }
  Node node;
  node.kind = NodeKind::Constant;
  node.type = typeOf(value);
  node.symbolic = value;
  return constantIndex.emplace(at, hash, add(std::move(node)))->second;
}

std::optional<std::int32_t> Function::intConstant(Value value) const {
  if (!isConstant(value) || nodes[value].type != Type::Int) return std::nullopt;
  return std::get<std::int32_t>(nodes[value].constant());
}

std::optional<std::int64_t> Function::longConstant(Value value) const {
  if (!isConstant(value) || nodes[value].type != Type::Long) return std::nullopt;
  return std::get<std::int64_t>(nodes[value].constant());
}

bool Function::isNull(Value value) const {
  return isConstant(value) && std::holds_alternative<NullConstant>(nodes[value].constant());
}

void normalizeProbabilities(Exit& exit) {
  if (exit.edges.empty()) return;
  std::uint64_t sum = 0;
  for (const Edge& edge : exit.edges) sum += edge.probability;
  Probability rest = certain;
  for (Edge& edge : exit.edges) {
    edge.probability =
        sum == 0 ? certain / exit.edges.size() : std::uint64_t{edge.probability} * certain / sum;
    rest -= edge.probability;
  }
  std::ranges::max_element(exit.edges, {}, &Edge::probability)->probability += rest;
}

void setEvenProbabilities(Exit& exit) {
  for (Edge& edge : exit.edges) edge.probability = certain;
  normalizeProbabilities(exit);
}

}  // namespace jopt::ssa
