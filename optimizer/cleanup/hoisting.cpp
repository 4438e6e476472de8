// Moves an operation whose operands a loop does not change to before the loop, if it cannot fault there or
// would have been the first thing to happen. Loads are the job of loads.cpp.
//
//     for (i = 0; i < n; i++)    becomes    t = a * b;
//       sum += a * b;                       for (i = 0; i < n; i++) sum += t;

#include <algorithm>

#include "ir/editing/editing.h"
#include "ir/ssa/frequency.h"
#include "optimizer/cleanup/faults.h"
#include "optimizer/cleanup/passes.h"

namespace jopt {
namespace {

class Hoister {
 public:
  Hoister(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context)
      : function_(function),
        flow_(flow),
        context_(context),
        homes_(definingBlocks(function, flow)),
        frequencies_(blockFrequencies(function, flow)) {}

  bool run() {
    for (LoopId loop = flow_.loops.loops().size(); loop-- > 0;) {
      const ssa::BlockId preheader = preheaderOf(function_, flow_, loop);
      if (preheader == ssa::noBlock || context_.readsClock(function_, flow_.loops[loop].vertices)) continue;
      for (const ssa::BlockId block : flow_.loops[loop].vertices) {
        if (frequencies_[block] > 1.5 * frequencies_[preheader]) chooseIn(block, loop, preheader);
      }
    }
    // Moved only now, as the analysis of values refers to the function as it was.
    for (const Move& move : moves_) {
      std::erase(function_.blocks[move.from].body, move.value);
      function_.blocks[move.to].body.push_back(move.value);
      function_[move.value].cannotFault = false;
    }
    return !moves_.empty();
  }

 private:
  struct Move {
    ssa::Value value;
    ssa::BlockId from;
    ssa::BlockId to;
  };

  void chooseIn(ssa::BlockId block, LoopId loop, ssa::BlockId preheader) {
    const auto isOutside = [&](ssa::Value value) {
      return homes_[value] == ssa::noBlock || !flow_.loops.contains(loop, homes_[value]);
    };
    bool comesFirst = block == flow_.loops[loop].header;
    for (const ssa::Value value : function_.blocks[block].body) {
      const ssa::Node& node = function_[value];
      if (node.kind != ssa::NodeKind::Operation || homes_[value] != block) continue;
      const Effect effect = context_.effects.of(function_, value);
      const bool canMove = !effect.reads && !effect.writes && !effect.barrier && !node.isRecomputed &&
                           node.type != Type::Void && guardedNode(function_.blocks[block]) != value &&
                           std::ranges::all_of(node.operands, isOutside);
      if (canMove && (comesFirst || isHarmless(node, effect, preheader))) {
        moves_.push_back({value, block, preheader});
        homes_[value] = preheader;
      } else if (context_.effectOf(function_, value).isObservable()) {
        comesFirst = false;
      }
    }
  }

  /// Whether it may run where it did not before. A callee's flow facts hold only for the calls that the
  /// program makes.
  bool isHarmless(const ssa::Node& node, const Effect& effect, ssa::BlockId preheader) {
    if (isInvoke(node.opcode)) return false;
    if (!effect.throws) return true;
    if (!values_) values_.emplace(function_, flow_, &context_.values);
    const bool operandsStayed = std::ranges::none_of(
        moves_, [&](const Move& move) { return std::ranges::count(node.operands, move.value) > 0; });
    return operandsStayed && checkPasses(node, *values_, preheader);
  }

  ssa::Function& function_;
  const ssa::ControlFlow& flow_;
  const Context& context_;
  std::vector<ssa::BlockId> homes_;
  std::vector<double> frequencies_;
  std::optional<FunctionValues> values_;
  std::vector<Move> moves_;
};

}  // namespace

bool hoistInvariants(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context) {
  return !flow.loops.loops().empty() && Hoister(function, flow, context).run();
}

}  // namespace jopt
