// An `if` whose arms only calculate, as arithmetic on a mask. The worst path then has no branch.
//
//     if (x < 0) crc ^= 7;    becomes    crc ^= x >> 31 & 7;

#include <bit>

#include "ir/editing/editing.h"
#include "optimizer/candidates/candidate.h"

namespace jopt {
namespace {

constexpr std::size_t longestArm = 3;

/// A branch on the sign of `left - right << shift`.
struct SignTest {
  ssa::Value left;
  ssa::Value right;
  int shift = 0;
  std::size_t edgeIfNegative = 0;
};

std::optional<SignTest> signTestOf(const MethodView& view, ssa::BlockId block) {
  const ssa::Function& function = view.function;
  const ssa::Exit& exit = function.blocks[block].exit;
  const auto [left, right] = std::pair(exit.operands[0], exit.operands[1]);
  const bool isWithZero = function.intConstant(right) == 0;
  if (exit.opcode <= Opcode::if_icmpne) {
    const std::size_t ifSet = exit.opcode == Opcode::if_icmpne ? 0 : 1;
    const auto mask = static_cast<std::uint32_t>(
        function[left].is(Opcode::iand) ? function.intConstant(function[left].operands[1]).value_or(0) : 0);
    if (!isWithZero || !std::has_single_bit(mask)) return std::nullopt;
    return SignTest{function[left].operands[0], right, std::countl_zero(mask), ifSet};
  }
  const bool isSwapped = exit.opcode == Opcode::if_icmpgt || exit.opcode == Opcode::if_icmple;
  const auto isSmall = [&](ssa::Value operand) {
    return view.values().at(operand, block).range.isWithin(INT32_MIN / 2, INT32_MAX / 2);
  };
  if ((!isWithZero || isSwapped) && !(isSmall(left) && isSmall(right))) return std::nullopt;
  const std::size_t ifLess = exit.opcode == Opcode::if_icmplt || exit.opcode == Opcode::if_icmpgt ? 0 : 1;
  return SignTest{isSwapped ? right : left, isSwapped ? left : right, 0, ifLess};
}

/// Whether the block is only a way on from a branch, whose few operations may as well run in any case.
bool isArm(const MethodView& view, ssa::BlockId id) {
  const ssa::Block& block = view.function.blocks[id];
  const auto isQuick = [&](ssa::Value value) {
    const ssa::Node& node = view.function[value];
    return node.kind == ssa::NodeKind::Operation && node.type == Type::Int &&
           isBetween(node.opcode, Opcode::iadd, Opcode::i2c) &&
           view.context.cyclesOf(view.function, node.opcode) <= 2;
  };
  return view.flow.graph.predecessors(id).size() == 1 && block.phis.empty() &&
         block.exit.opcode == Opcode::goto_ && !block.exit.hasHandlers() && block.body.size() <= longestArm &&
         std::ranges::all_of(block.body, isQuick);
}

/// `ifNegative` if `withSign` is, and else `otherwise`.
ssa::Value choose(ssa::Function& function, const ssa::Appender& append, ssa::Value withSign,
                  ssa::Value ifNegative, ssa::Value otherwise) {
  const auto op = [&](Opcode opcode, ssa::Value a, ssa::Value b) {
    return append(opcode, Type::Int, {a, b});
  };
  const auto masked = [&](ssa::Value value) {
    const bool isOne = function.intConstant(value) == 1;
    const ssa::Value sign = op(isOne ? Opcode::iushr : Opcode::ishr, withSign, function.constant(31));
    return isOne ? sign : op(Opcode::iand, sign, value);
  };
  const auto steps = [&](const ssa::Node& node, ssa::Value from) {
    return (node.is(Opcode::iadd) || node.is(Opcode::isub) || node.is(Opcode::ior) ||
            node.is(Opcode::ixor)) &&
           node.operands[0] == from;
  };
  if (const ssa::Node node = function[ifNegative]; steps(node, otherwise))
    return op(node.opcode, otherwise, masked(node.operands[1]));
  if (const ssa::Node node = function[otherwise]; steps(node, ifNegative)) {
    withSign = op(Opcode::ixor, withSign, function.constant(-1));
    return op(node.opcode, ifNegative, masked(node.operands[1]));
  }
  return op(Opcode::ixor, otherwise, masked(op(Opcode::ixor, ifNegative, otherwise)));
}

void flatten(ssa::Function& function, ssa::BlockId id, ssa::BlockId join, const SignTest& test) {
  ssa::Block& block = function.blocks[id];
  std::array<ssa::Values, 2> arguments;
  for (std::size_t i = 0; i < 2; ++i) {
    const ssa::Edge& edge = block.exit.edges[i];
    arguments.at(i) =
        edge.target == join ? edge.arguments : function.blocks[edge.target].exit.edges[0].arguments;
    if (edge.target != join)
      std::ranges::copy(std::exchange(function.blocks[edge.target].body, {}), std::back_inserter(block.body));
  }
  const ssa::Appender append(function, block.body, block.exit.origin);
  const ssa::Value difference = append(Opcode::isub, Type::Int, {test.left, test.right});
  const ssa::Value withSign = append(Opcode::ishl, Type::Int, {difference, function.constant(test.shift)});
  ssa::Values chosen = arguments.at(1 - test.edgeIfNegative);
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    const ssa::Value ifNegative = arguments.at(test.edgeIfNegative)[i];
    if (ifNegative != chosen[i]) chosen[i] = choose(function, append, withSign, ifNegative, chosen[i]);
  }
  block.exit = ssa::jumpTo(join, std::move(chosen), block.exit.origin);
}

}  // namespace

void proposeFlattening(const MethodView& view, std::vector<Candidate>& candidates) {
  if (!view.context.target.traits().timingIsExact) return;
  const ssa::Function& function = view.function;
  for (const ssa::BlockId block : view.flow.order) {
    const ssa::Exit& exit = function.blocks[block].exit;
    if (!isBetween(exit.opcode, Opcode::if_icmpeq, Opcode::if_icmple) || function.blocks[block].offPath)
      continue;
    const auto lastEdgeOf = [&](const ssa::Edge& edge) {
      return isArm(view, edge.target) ? function.blocks[edge.target].exit.edges[0] : edge;
    };
    const ssa::Edge first = lastEdgeOf(exit.edges[0]);
    const ssa::Edge second = lastEdgeOf(exit.edges[1]);
    // A constant is better left to `thread`, for which it may decide a later branch.
    const auto canChoose = [&](ssa::Value a, ssa::Value b) {
      return a == b || (function[a].type == Type::Int && !function.isConstant(a) && !function.isConstant(b));
    };
    if (first.target != second.target || !std::ranges::equal(first.arguments, second.arguments, canChoose))
      continue;
    const std::optional<SignTest> test = signTestOf(view, block);
    if (!test) continue;
    candidates.push_back({.origin = exit.origin,
                          .subject = "a branch, as a mask",
                          .cycles = 4 * view.frequencies[block],
                          .apply = [block, join = first.target, sign = *test](Rewrite& rewrite) {
                            flatten(rewrite.function, block, join, sign);
                          }});
  }
}

}  // namespace jopt
