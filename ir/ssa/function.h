#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "classfile/model/class.h"
#include "ir/graph/digraph.h"

// A method in SSA form. It is close to the bytecode, less the stack and the locals:
//  1. A phi is a parameter of its block, and each edge carries the arguments for it. So there are no lists of
//     predecessors or uses to keep right, and copying a function is copying two vectors.
//  2. Numbers, strings and null belong to no block and can be used anywhere.
//  3. Exceptions are edges. A node that can throw to a handler is the last of its block's body. Each such
//  edge leads
//     to a landing block of its own, whose body starts with a Caught node. The throwing node's value and
//     effects do not reach the landing block. An athrow ends a block, and then has only such edges.
//  4. There is one kind of switch, and branches always have two operands: `ifeq x` is `if_icmpeq x, 0`.
//  5. Flow facts count marks, which are nodes that do nothing. See facts.h.
//  6. The class of a reference follows from its definition. See reference_types.h.

namespace jopt::ssa {

using Value = std::uint32_t;
using BlockId = Vertex;
constexpr Value noValue = UINT32_MAX;
constexpr BlockId noBlock = noVertex;
constexpr BlockId entryBlock = 0;

using Values = boost::container::small_vector<Value, 3>;

/// In SSA that is being lowered, a copy of its operand.
constexpr Opcode copyOpcode = Opcode::nop;

enum class NodeKind : std::uint8_t {
  Constant,
  Parameter,  ///< `immediate` is its position, the receiver being 0.
  Phi,
  Caught,
  Mark,       ///< `immediate` is the flow fact that counts how often control passes it.
  Operation,  ///< What `opcode` does, with the operands in the order that they are pushed.
};

/// How long the input keeps a reference in a local, where the garbage collector sees it.
enum class Hold : std::uint8_t {
  Unknown,
  ToTheEnd,     ///< Until the method ends.
  UntilNulled,  ///< Until it stores null there.
};

struct Node {
  NodeKind kind = NodeKind::Operation;
  Opcode opcode = Opcode::nop;
  Type type = Type::Void;
  Hold hold = Hold::Unknown;
  std::int32_t immediate = 0;
  Values operands;
  Symbolic symbolic;
  Origin origin;
  InstructionIndex instruction = noInstruction;  ///< What it was built from, until the function is changed.

  bool cannotFault = false;   ///< Where it stands, its null, bounds or divisor check is known to pass.
  bool isRecomputed = false;  ///< A copy made on purpose, which must not be merged with its twins again.
  std::uint16_t stated = 0;   ///< Unless 0, one more than its position in Facts::stated.

  bool is(Opcode operation) const { return kind == NodeKind::Operation && opcode == operation; }
  const Constant& constant() const { return std::get<Constant>(symbolic); }
  Symbol className() const { return std::get<Symbol>(symbolic); }
  const MemberRef& member() const { return std::get<MemberRef>(symbolic); }

  /// The bytecode of an operation, to look up costs and effects or to emit.
  Instruction asInstruction() const {
    return {.opcode = opcode, .immediate = immediate, .symbolic = symbolic, .origin = origin};
  }
};

/// In fixed point, so that those of a block's edges sum to `certain` exactly.
using Probability = std::uint32_t;
constexpr Probability certain = 1U << 30;

struct Edge {
  BlockId target = noBlock;
  Values arguments;  ///< One for each phi of the target.
  Probability probability = certain;
  std::int32_t key = 0;  ///< Of a switch case.
  bool exceptional = false;
  Symbol catchType;  ///< Of an exceptional edge; empty for any.
};

/// How a block ends. `opcode` is one of:
///  - goto_: one normal edge.
///  - if_icmp<cond>, if_acmpeq, if_acmpne: two operands; the edge if true, then the edge if false.
///  - lookupswitch: one operand; the default edge, then one for each key, in ascending order.
///  - a return, or athrow: no normal edge.
/// Exceptional edges follow the normal ones, in the order that handlers are tried. Only goto_ and athrow have
/// them.
struct Exit {
  Opcode opcode = Opcode::goto_;
  Values operands;
  std::vector<Edge> edges;
  Origin origin;
  InstructionIndex instruction = noInstruction;

  bool hasHandlers() const { return !edges.empty() && edges.back().exceptional; }
};

using FactId = std::int32_t;

/// A FlowBound without its places: those are the marks that name it.
struct Fact {
  FactFormula limit;
  BlockId scope = noBlock;  ///< The header of a loop, or noBlock for each call.
  bool perIteration = false;
  FactSource source;
};

/// What is stated of one operation.
struct StatedOfNode {
  std::vector<StatedRange> ranges;
  std::vector<StatedReceivers> receivers;
};

struct Facts {
  std::vector<Fact> bounds;  ///< By FactId. Those that no mark names may linger.
  std::vector<StatedOfNode> stated;
  std::optional<RecursionBound> recursion;
};

struct Block {
  std::vector<Value> phis;
  std::vector<Value> body;
  Exit exit;
  InstructionIndex instruction = noInstruction;  ///< Where it started in the code that it was built from.

  bool offPath = false;  ///< No entry can reach it. It steers, and proves nothing.

  // Of loop headers:
  std::vector<FactId> backEdgeMarks;  ///< The facts that count its back edges.
  std::vector<WaitingTime> waitingTimes;
  std::optional<std::uint64_t> expectedBackEdges;  ///< For each entry. It steers, and proves nothing.
  bool isDelayLoop = false;  ///< The loop was empty in the input, so its time is its effect.
};

/// No edge leads to the entry block. Nodes that are in no block, and blocks that are not reached, may linger.
struct Function {
  const Method* method = nullptr;
  std::vector<Node> nodes;
  std::vector<Block> blocks;
  std::vector<Value> parameters;
  Facts facts;

  const Node& operator[](Value value) const { return nodes[value]; }
  Node& operator[](Value value) { return nodes[value]; }

  /// Makes a node without placing it. References to other nodes do not survive this, nor `constant` and
  /// `addPhi`.
  Value add(Node node);
  Value addOperation(Opcode opcode, Type type, Values operands, Origin origin);
  Value addPhi(BlockId block, Type type);
  BlockId addBlock();
  /// Equal constants are one value.
  Value constant(const Constant& value);

  bool isConstant(Value value) const { return nodes[value].kind == NodeKind::Constant; }
  std::optional<std::int32_t> intConstant(Value value) const;
  std::optional<std::int64_t> longConstant(Value value) const;
  bool isNull(Value value) const;

  /// The constants made so far, sorted by hash.
  std::vector<std::pair<std::size_t, Value>> constantIndex;
};

/// Calls `visit(Value&)` for the operands of an exit and the arguments of its edges.
template <class ExitType, class Visitor>
void forEachExitUse(ExitType& exit, Visitor&& visit) {
  for (auto& operand : exit.operands) visit(operand);
  for (auto& edge : exit.edges) {
    for (auto& argument : edge.arguments) visit(argument);
  }
}

/// Calls `visit(Value&)` for each use in a block, its exit included.
template <class FunctionType, class Visitor>
void forEachUse(FunctionType& function, BlockId block, Visitor&& visit) {
  for (const Value value : function.blocks[block].body) {
    for (auto& operand : function[value].operands) visit(operand);
  }
  forEachExitUse(function.blocks[block].exit, visit);
}

/// Calls `visit(FactId&)` for each mark of a block, those of its back edges included.
template <class FunctionType, class Visitor>
void forEachMark(FunctionType& function, BlockId block, Visitor&& visit) {
  for (auto& fact : function.blocks[block].backEdgeMarks) visit(fact);
  for (const Value value : function.blocks[block].body) {
    if (function[value].kind == NodeKind::Mark) visit(function[value].immediate);
  }
}

/// Scales the probabilities of the edges so that they sum to `certain` again.
void normalizeProbabilities(Exit& exit);
void setEvenProbabilities(Exit& exit);

}  // namespace jopt::ssa
