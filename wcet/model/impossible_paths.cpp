#include "wcet/model/impossible_paths.h"

#include "ir/ssa/control_flow.h"
#include "symbolic/machine/arithmetic.h"
#include "symbolic/terms/path.h"
#include "symbolic/terms/solver.h"

namespace jopt {
namespace {

using symbolic::Term;

/// Within one round of a loop, each value of the SSA form is one number. What is not calculated is unknown.
class Conditions {
 public:
  Conditions(const ssa::Function& function, const ssa::ControlFlow& flow)
      : function_(function), flow_(flow), known_(function.nodes.size()) {
    for (const ssa::BlockId block : flow.order) {
      for (std::size_t i = 0; i < function.blocks[block].phis.size(); ++i)
        known_[function.blocks[block].phis[i]] = choiceAt(block, i);
      for (const ssa::Value value : function.blocks[block].body) known_[value] = calculated(function[value]);
    }
  }

  /// Under which the block's branch jumps.
  Term ofJump(ssa::BlockId block) {
    const ssa::Exit& exit = function_.blocks[block].exit;
    const Opcode opcode = exit.opcode == Opcode::if_acmpeq   ? Opcode::if_icmpeq
                          : exit.opcode == Opcode::if_acmpne ? Opcode::if_icmpne
                                                             : exit.opcode;
    return conditionOf(terms, opcode, termOf(exit.operands[0]), termOf(exit.operands[1]));
  }

  symbolic::Terms terms;

 private:
  Term termOf(ssa::Value value) {
    if (const auto number = function_.intConstant(value)) return Term::of(*number);
    if (const auto number = function_.longConstant(value)) return Term::of(*number, true);
    if (function_.isNull(value)) return Term::of(0);
    return known_[value]
               ? *known_[value]
               : terms.make({symbolic::Operation::Unknown, wordsOf(function_[value].type) == 2, value});
  }

  std::optional<Term> calculated(const ssa::Node& node) {
    const auto isWhole = [](Type type) { return type == Type::Int || type == Type::Long; };
    if (node.kind != ssa::NodeKind::Operation || !isBetween(node.opcode, Opcode::iadd, Opcode::lcmp) ||
        node.opcode == Opcode::iinc || isBetween(node.opcode, Opcode::idiv, Opcode::drem) ||
        !isWhole(node.type) || !isWhole(function_[node.operands[0]].type))
      return std::nullopt;
    return calculate(terms, node.opcode, termOf(node.operands.front()), termOf(node.operands.back()),
                     node.type == Type::Long);
  }

  /// Of a phi where the two arms of one branch meet.
  std::optional<Term> choiceAt(ssa::BlockId join, std::size_t position) {
    const auto from = flow_.graph.predecessors(join);
    if (from.size() != 2 || flow_.loops.loopHeadedBy(join) != noLoop) return std::nullopt;
    const ssa::BlockId fork = flow_.dominators.parent(join);
    const ssa::Exit& branch = function_.blocks[fork].exit;
    if (!isConditionalBranch(branch.opcode) || flow_.loops.loopOf(fork) != flow_.loops.loopOf(join))
      return std::nullopt;
    std::array<std::optional<Term>, 2> byEdge;
    for (std::size_t edge = 0; edge < 2; ++edge) {
      const ssa::BlockId arm = branch.edges[edge].target;
      if (arm == join) byEdge.at(edge) = termOf(branch.edges[edge].arguments[position]);
      if (arm == join || flow_.graph.predecessors(arm).size() != 1) continue;
      for (const ssa::BlockId last : from) {
        const std::vector<ssa::Edge>& edges = function_.blocks[last].exit.edges;
        if (flow_.dominators.dominates(arm, last) && std::ranges::count(edges, join, &ssa::Edge::target) == 1)
          byEdge.at(edge) = termOf(std::ranges::find(edges, join, &ssa::Edge::target)->arguments[position]);
      }
    }
    if (!byEdge[0] || !byEdge[1]) return std::nullopt;
    return terms.choice(ofJump(fork), *byEdge[0], *byEdge[1]);
  }

  const ssa::Function& function_;
  const ssa::ControlFlow& flow_;
  std::vector<std::optional<Term>> known_;
};

struct Fork {
  ssa::BlockId block;
  InstructionIndex instruction;
  Term jumps;
  std::vector<std::uint32_t> unknowns;  ///< Sorted.
};

/// By block, whether it can follow this edge's target without a new round of the loop.
std::vector<bool> blocksFrom(const ssa::ControlFlow& flow, ssa::BlockId start, LoopId loop) {
  std::vector<bool> reached(flow.graph.size());
  for (std::vector<ssa::BlockId> pending{start}; !pending.empty();) {
    const ssa::BlockId block = pending.back();
    pending.pop_back();
    if (reached[block] ||
        (loop != noLoop && (flow.loops[loop].header == block || !flow.loops.contains(loop, block))))
      continue;
    reached[block] = true;
    std::ranges::copy(flow.graph.successors(block), std::back_inserter(pending));
  }
  return reached;
}

std::vector<Fork> forksOf(const MethodShape& shape, const ssa::Function& function,
                          const ssa::ControlFlow& flow, Conditions& conditions) {
  constexpr std::size_t mostForks = 96;
  std::vector<Fork> forks;
  for (const ssa::BlockId block : flow.order) {
    const ssa::Exit& exit = function.blocks[block].exit;
    if (!isConditionalBranch(exit.opcode) || exit.instruction == noInstruction || forks.size() == mostForks ||
        shape.instruction(exit.instruction).target == exit.instruction + 1)
      continue;
    Fork& fork = forks.emplace_back(Fork{block, exit.instruction, conditions.ofJump(block)});
    const std::vector<bool> below = nodesBelow(conditions.terms, std::array{fork.jumps});
    for (std::uint32_t node = 1; node < below.size(); ++node) {
      if (below[node] &&
          conditions.terms[conditions.terms.at(node)].operation == symbolic::Operation::Unknown)
        fork.unknowns.push_back(node);
    }
  }
  return forks;
}

}  // namespace

std::vector<FlowLimit> impossiblePathsOf(const MethodShape& shape, const ssa::Function& function,
                                         const ssa::ControlFlow& flow) {
  constexpr unsigned workForQuestion = 20'000;
  const auto branches = [](const Instruction& instruction) {
    return isConditionalBranch(instruction.opcode);
  };
  if (!flow.loops.isReducible() || !shape.loops.isReducible() ||
      std::ranges::count_if(shape.code.instructions, branches) < 2)
    return {};
  Conditions conditions(function, flow);
  symbolic::Terms& terms = conditions.terms;
  symbolic::Solver solver(std::int64_t{3} * workForQuestion, workForQuestion);
  unsigned questionsLeft = 32;
  const auto conflict = [&](Term first, Term second) {
    symbolic::Path path(terms);
    path.assume(first);
    path.assume(second);
    if (path.isImpossible()) return true;
    if (questionsLeft == 0) return false;
    --questionsLeft;
    symbolic::Model model;
    return solver.solve(terms, std::array{first, second}, model) == symbolic::Solver::Answer::Impossible;
  };
  const auto holds = [&](const Fork& fork, std::size_t edge) {
    return edge == 0 ? fork.jumps : terms.negation(fork.jumps);
  };
  const auto targetOf = [&](const Fork& fork, std::size_t edge) {
    return edge == 0 ? shape.instruction(fork.instruction).target : fork.instruction + 1;
  };

  std::vector<FlowLimit> limits;
  const std::vector<Fork> forks = forksOf(shape, function, flow, conditions);
  for (auto first = forks.begin(); first != forks.end(); ++first) {
    const LoopId loop = shape.loopAround(first->instruction);
    for (std::size_t edge = 0; edge < 2; ++edge) {
      std::vector<bool> follows;
      for (auto second = std::next(first); second != forks.end(); ++second) {
        if (shape.loopAround(second->instruction) != loop ||
            flow.loops.loopOf(second->block) != flow.loops.loopOf(first->block) ||
            std::ranges::find_first_of(first->unknowns, second->unknowns) == first->unknowns.end())
          continue;
        if (follows.empty())
          follows = blocksFrom(flow, function.blocks[first->block].exit.edges[edge].target,
                               flow.loops.loopOf(first->block));
        for (std::size_t later = 0; later < 2 && follows[second->block]; ++later) {
          if (!conflict(holds(*first, edge), holds(*second, later))) continue;
          limits.push_back({.counted = FlowLimit::Counted::Jumps,
                            .instructions = {first->instruction, second->instruction},
                            .scope = loop,
                            .count = 1,
                            .source = {.derived = true},
                            .perIteration = true,
                            .targets = {targetOf(*first, edge), targetOf(*second, later)}});
        }
      }
    }
  }
  return limits;
}

}  // namespace jopt
