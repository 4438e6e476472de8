// Folds what the ranges of values decide: constants, masks that change nothing, edges that cannot be taken,
// and checks that cannot fail.
//
//     i = x & 7;
//     if (i < 8) a = i % 8;    becomes    a = x & 7;

#include <algorithm>
#include <bit>
#include <map>

#include "analysis/values/domain/induction.h"
#include "ir/editing/comparison.h"
#include "ir/editing/editing.h"
#include "optimizer/cleanup/faults.h"
#include "optimizer/cleanup/passes.h"
#include "optimizer/rules/folding.h"

namespace jopt {
namespace {

/// Asks the analysis about everything before it changes anything.
class RangeFolder {
 public:
  RangeFolder(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context)
      : function_(function), flow_(flow), context_(context), values_(function, flow, &context.values) {}

  bool run() {
    for (const ssa::Value parameter : function_.parameters) examineValue(parameter, ssa::entryBlock);
    for (const ssa::BlockId id : flow_.order) {
      const ssa::Block& block = function_.blocks[id];
      for (const ssa::Value phi : block.phis) examineValue(phi, id);
      for (const ssa::Value value : block.body) {
        examineValue(value, id);
        examineCheck(value, id);
      }
      examineExit(id);
    }
    for (LoopId loop = 0; loop < flow_.loops.loops().size(); ++loop) lowerExpectation(loop);

    for (const auto& [value, constant] : constants_)
      substitution_.replace(value, makeInteger(function_, function_[value].type, constant));
    bool changed = substitution_.applyTo(function_) || !deadEdges_.empty();
    for (auto dead = deadEdges_.rbegin(); dead != deadEdges_.rend(); ++dead)
      removeEdge(function_.blocks[dead->first].exit, dead->second);
    if (!holdsLocks_) changed |= dropNeedlessHandlers();
    return changed;
  }

 private:
  void examineValue(ssa::Value value, ssa::BlockId block) {
    const ssa::Node& node = function_[value];
    if (node.type != Type::Int && node.type != Type::Long) return;
    if (const auto constant = values_.of(value).range.constant()) {
      constants_.emplace_back(value, *constant);
    } else if (const auto unchanged = rangeLeftUnchanged(node)) {
      const Range operand = values_.at(node.operands[0], block).range;
      if (!operand.isEmpty() && operand.isWithin(unchanged->low, unchanged->high))
        substitution_.replace(value, node.operands[0]);
    }
  }

  /// The first operands that the operation gives back as they are.
  std::optional<Range> rangeLeftUnchanged(const ssa::Node& node) const {
    if (node.is(Opcode::i2b)) return Range{INT8_MIN, INT8_MAX};
    if (node.is(Opcode::i2s)) return Range{INT16_MIN, INT16_MAX};
    const Opcode operation = integerOperation(node);
    if (operation != Opcode::iand && operation != Opcode::irem) return std::nullopt;
    const std::optional<std::int64_t> constant = integerConstant(function_, node.operands[1]);
    if (!constant || *constant <= 0) return std::nullopt;
    if (operation == Opcode::irem) return Range{1 - *constant, *constant - 1};
    return Range{
        0, static_cast<std::int64_t>((1ULL << std::countr_one(static_cast<std::uint64_t>(*constant))) - 1)};
  }

  /// A check also passes if the same one has been made before.
  void examineCheck(ssa::Value value, ssa::BlockId block) {
    ssa::Node& node = function_[value];
    if (node.kind != ssa::NodeKind::Operation) return;
    holdsLocks_ |= node.opcode == Opcode::monitorenter;
    node.cannotFault = checkPasses(node, values_, block);
    const bool isElement = isArrayLoad(node.opcode) || isArrayStore(node.opcode);
    if (!isElement && node.opcode != Opcode::getfield && node.opcode != Opcode::putfield) return;
    std::vector<ssa::BlockId>& made =
        checks_[{node.operands[0], isElement ? node.operands[1] : ssa::noValue}];
    const bool repeated = std::ranges::any_of(
        made, [&](ssa::BlockId earlier) { return flow_.dominators.dominates(earlier, block); });
    node.cannotFault |= (repeated || !values_.canFail(value)) && node.opcode != Opcode::aastore;
    if (!repeated && guardedNode(function_.blocks[block]) != value) made.push_back(block);
  }

  void examineExit(ssa::BlockId block) {
    const ssa::Exit& exit = function_.blocks[block].exit;
    if (!isConditionalBranch(exit.opcode) && !isSwitch(exit.opcode)) return;
    std::vector<std::size_t> dead;
    for (std::size_t edge = 0; edge < exit.edges.size(); ++edge) {
      if (!values_.isFeasible(block, edge)) dead.push_back(edge);
    }
    if (dead.size() == exit.edges.size()) return;
    for (const std::size_t edge : dead) deadEdges_.emplace_back(block, edge);
  }

  /// A switch that loses its default takes a case for it.
  static void removeEdge(ssa::Exit& exit, std::size_t edge) {
    exit.edges.erase(exit.edges.begin() + static_cast<std::ptrdiff_t>(edge));
    if (exit.edges.size() == 1) return keepOnlyEdge(exit, 0);
    normalizeProbabilities(exit);
  }

  void lowerExpectation(LoopId loop) {
    std::optional<std::uint64_t>& expected = function_.blocks[flow_.loops[loop].header].expectedBackEdges;
    const std::optional<std::uint64_t> derived = values_.maxBackEdges(loop);
    if (derived && expected) expected = std::min(*expected, *derived);
  }

  /// Calls and allocations can still run out of stack or heap. Where locks are held, HotSpot compiles a
  /// method only if all that might throw has a handler.
  bool dropNeedlessHandlers() {
    bool changed = false;
    for (const ssa::BlockId id : flow_.order) {
      const ssa::Value guarded = guardedNode(function_.blocks[id]);
      if (guarded == ssa::noValue || context_.effectOf(function_, guarded).throws) continue;
      if (function_[guarded].opcode >= Opcode::invokevirtual && !function_[guarded].is(Opcode::arraylength))
        continue;
      dropHandlers(function_.blocks[id].exit);
      changed = true;
    }
    return changed;
  }

  ssa::Function& function_;
  const ssa::ControlFlow& flow_;
  const Context& context_;
  const FunctionValues values_;
  ssa::Substitution substitution_;
  std::vector<std::pair<ssa::Value, std::int64_t>> constants_;
  std::vector<std::pair<ssa::BlockId, std::size_t>> deadEdges_;
  std::map<std::pair<ssa::Value, ssa::Value>, std::vector<ssa::BlockId>> checks_;
  bool holdsLocks_ = false;
};

}  // namespace

bool applyRanges(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context) {
  return RangeFolder(function, flow, context).run();
}

}  // namespace jopt
