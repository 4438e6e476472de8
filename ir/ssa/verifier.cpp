#include "ir/ssa/verifier.h"

#include <fmt/core.h>

#include <algorithm>

#include "classfile/model/descriptor.h"
#include "classfile/model/names.h"
#include "ir/graph/cfg.h"
#include "ir/ssa/control_flow.h"
#include "ir/ssa/operation_types.h"
#include "ir/ssa/text.h"
#include "support/error.h"

namespace jopt::ssa {
namespace {

struct BrokenInvariant {
  std::string what;
};

/// Before a ControlFlow can be made, edges must lead somewhere.
void checkEdgeTargets(const Function& function) {
  if (function.blocks.empty()) throw BrokenInvariant{"there is no entry block"};
  std::vector<bool> seen(function.blocks.size());
  for (std::vector<BlockId> pending{entryBlock}; !pending.empty();) {
    const BlockId block = pending.back();
    pending.pop_back();
    for (const Edge& edge : function.blocks[block].exit.edges) {
      if (edge.target == entryBlock || edge.target >= function.blocks.size()) {
        throw BrokenInvariant{fmt::format("block {}: an edge leads to the entry block or to none", block)};
      }
      if (!seen[edge.target]) pending.push_back(edge.target);
      seen[edge.target] = true;
    }
  }
}

class InvariantChecker {
 public:
  explicit InvariantChecker(const Function& function)
      : function_(function),
        flow_(function),
        places_(function.nodes.size()),
        landings_(function.blocks.size()) {}

  void run() {
    checkParameters();
    forEachBlock(&InvariantChecker::placeValues);
    forEachBlock(&InvariantChecker::checkBody);
    forEachBlock(&InvariantChecker::checkExit);
    forEachBlock(&InvariantChecker::checkEdges);
    forEachBlock(&InvariantChecker::checkLanding);
  }

 private:
  struct Place {
    BlockId block = noBlock;
    std::size_t position = 0;  ///< 0 for phis and parameters.
  };

  struct Landing {
    unsigned normalEdges = 0;
    unsigned exceptionalEdges = 0;
  };

  void require(bool holds, std::string_view what, Value value = noValue) const {
    if (holds) return;
    throw BrokenInvariant{value == noValue ? fmt::format("block {}: {}", block_, what)
                                           : fmt::format("block {}, value {}: {}", block_, value, what)};
  }

  void forEachBlock(void (InvariantChecker::*check)(const Block&)) {
    for (const BlockId block : flow_.order) {
      block_ = block;
      (this->*check)(function_.blocks[block]);
    }
  }

  void place(Value value, std::size_t position) {
    require(value < places_.size(), "there is no such node", value);
    require(places_[value].block == noBlock, "it is placed twice", value);
    places_[value] = {block_, position};
  }

  void checkParameters() {
    const Types types = parameterTypes(*function_.method);
    require(types.size() == function_.parameters.size(), "the parameters do not match the descriptor");
    require(function_.blocks[entryBlock].phis.empty(), "the entry block has phis");
    for (std::size_t i = 0; i < types.size(); ++i) {
      const Value value = function_.parameters[i];
      place(value, 0);
      const Node& node = function_[value];
      require(
          node.kind == NodeKind::Parameter && node.type == types[i] && node.immediate == static_cast<int>(i),
          "it is not the parameter that the descriptor names", value);
    }
  }

  void placeValues(const Block& block) {
    for (const Value phi : block.phis) {
      place(phi, 0);
      require(function_[phi].kind == NodeKind::Phi, "it is among the phis, and is none", phi);
    }
    for (std::size_t i = 0; i < block.body.size(); ++i) place(block.body[i], i + 1);
  }

  bool isThrower(Value value) const {
    const Block& home = function_.blocks[places_[value].block];
    return home.exit.opcode == Opcode::goto_ && home.exit.hasHandlers() && !home.body.empty() &&
           home.body.back() == value;
  }

  /// Whether each path to this block leaves the value's block by its normal edge last.
  bool followsNormalEdge(Value thrower) const {
    const BlockId home = places_[thrower].block;
    const BlockId next = function_.blocks[home].exit.edges[0].target;
    return flow_.dominators.dominates(next, block_) &&
           std::ranges::all_of(flow_.graph.predecessors(next), [&](BlockId from) {
             return from == home || flow_.dominators.dominates(next, from);
           });
  }

  void checkUse(Value value, Type type, std::size_t position) const {
    require(value < places_.size(), "a use of no node", value);
    require(function_[value].type == type, "it is used as another type", value);
    if (function_.isConstant(value)) {
      require(!needsResolution(function_[value].constant()),
              "a constant that needs resolution is no operation", value);
      return;
    }
    const Place& place = places_[value];
    require(place.block != noBlock, "it is used, and is in no reachable block", value);
    if (place.block == block_) {
      require(place.position < position, "it is used before its definition", value);
    } else {
      require(flow_.dominators.dominates(place.block, block_), "its definition does not dominate its use",
              value);
      require(!isThrower(value) || followsNormalEdge(value), "it is used where it may have thrown", value);
    }
  }

  void checkUses(const Values& values, const Types& types, std::size_t position, Value user = noValue) const {
    require(values.size() == types.size(), "the number of operands or arguments is wrong", user);
    for (std::size_t i = 0; i < values.size(); ++i) checkUse(values[i], types[i], position);
  }

  void checkMark(FactId fact) const {
    require(fact >= 0 && fact < std::ssize(function_.facts.bounds), "a mark names no flow fact");
  }

  void checkBody(const Block& block) {
    for (const FactId fact : block.backEdgeMarks) checkMark(fact);
    for (std::size_t i = 0; i < block.body.size(); ++i) {
      const Value value = block.body[i];
      const Node& node = function_[value];
      if (node.kind == NodeKind::Caught && i == 0) continue;
      if (node.kind == NodeKind::Mark) {
        checkMark(node.immediate);
        continue;
      }
      require(node.stated <= function_.facts.stated.size(), "what is stated of it is not there", value);
      require(node.kind == NodeKind::Operation, "it is in a body, and is no operation", value);
      const OperationTypes types = typesOf(node.opcode, node.symbolic, node.immediate);
      const bool computes = types.result != Type::Void || canThrow(node.asInstruction());
      require(computes && node.opcode != Opcode::iinc && node.opcode != Opcode::athrow,
              "its opcode is no operation", value);
      require(node.type == types.result, "its type is not that of its opcode", value);
      checkUses(node.operands, types.operands, i + 1, value);
    }
  }

  void checkExit(const Block& block) {
    using enum Opcode;
    const Exit& exit = block.exit;
    const auto normal = std::ranges::count(exit.edges, false, &Edge::exceptional);
    require(std::ranges::is_sorted(exit.edges, {}, &Edge::exceptional),
            "an exceptional edge precedes a normal one");
    require(!exit.hasHandlers() || exit.opcode == goto_ || exit.opcode == athrow,
            "this exit cannot have handlers");
    if (exit.opcode == goto_) {
      require(normal == 1, "a goto needs one edge");
      require(!exit.hasHandlers() ||
                  (!block.body.empty() && function_[block.body.back()].kind == NodeKind::Operation),
              "it has handlers, and nothing that throws");
    } else if (isBetween(exit.opcode, if_icmpeq, if_acmpne)) {
      require(normal == 2, "a branch needs two edges");
    } else if (exit.opcode == lookupswitch) {
      require(normal >= 1, "a switch needs a default");
      const auto cases = std::span(exit.edges).subspan(1);
      require(std::ranges::adjacent_find(cases, std::greater_equal(), &Edge::key) == cases.end(),
              "the keys do not ascend");
    } else {
      require(isReturn(exit.opcode) || exit.opcode == athrow, "its opcode is no exit");
      require(normal == 0, "a return or throw has a normal edge");
      const Type result = typeOfDescriptor(signatureOf(function_.method->descriptor).result);
      require(exit.opcode == athrow || exit.opcode == opcodeAfter(ireturn, static_cast<int>(result)),
              "it returns another type than the method");
    }
    checkUses(exit.operands, typesOf(exit.opcode, {}, 0).operands, SIZE_MAX);
  }

  void checkEdges(const Block& block) {
    std::uint64_t sum = 0;
    for (const Edge& edge : block.exit.edges) {
      sum += edge.probability;
      ++(edge.exceptional ? landings_[edge.target].exceptionalEdges : landings_[edge.target].normalEdges);
      Types types;
      for (const Value phi : function_.blocks[edge.target].phis) types.push_back(function_[phi].type);
      const bool excludesLast = edge.exceptional && block.exit.opcode == Opcode::goto_;
      checkUses(edge.arguments, types, excludesLast ? block.body.size() : SIZE_MAX);
    }
    require(block.exit.edges.empty() || sum == certain, "the probabilities do not sum to 1");
  }

  void checkLanding(const Block& block) {
    const Landing& landing = landings_[block_];
    const bool catches = !block.body.empty() && function_[block.body[0]].kind == NodeKind::Caught;
    require(catches == (landing.exceptionalEdges != 0),
            "exceptional edges and only they lead to a Caught node");
    require(!catches || landing.normalEdges + landing.exceptionalEdges == 1,
            "a landing block has several edges");
  }

  const Function& function_;
  const ControlFlow flow_;
  std::vector<Place> places_;
  std::vector<Landing> landings_;
  BlockId block_ = entryBlock;
};

}  // namespace

std::optional<std::string> findBrokenInvariant(const Function& function) {
  try {
    checkEdgeTargets(function);
    InvariantChecker(function).run();
    return std::nullopt;
  } catch (const BrokenInvariant& broken) {
    return broken.what;
  }
}

void ensureValid(const Function& function, std::string_view pass) {
  if (const std::optional<std::string> broken = findBrokenInvariant(function)) {
    internalFault(fmt::format("after {} in {}: {}\n{}", pass, fullName(function.method->ref()), *broken,
                              toText(function)));
  }
}

}  // namespace jopt::ssa
