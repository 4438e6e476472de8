#include "report/loop_costs.h"

#include <algorithm>

#include "classfile/model/loop_origin.h"
#include "ir/graph/cfg.h"
#include "ir/graph/loops.h"
#include "report/hot_spots.h"

namespace jopt {
namespace {

class LoopsOfMethod {
 public:
  explicit LoopsOfMethod(const MethodTiming& method)
      : method_(method), cfg_(*method.code), loops_(cfg_.graph()) {}

  LoopCost costOf(const LoopTiming& timing) const {
    const LoopId loop = loops_.loopHeadedBy(cfg_.blockOf(timing.header));
    LoopCost cost{.holder = method_.method, .timing = timing};
    LoopOrigin written;
    for (const Vertex vertex : loops_[loop].vertices) {
      const Cfg::Block& block = cfg_.blocks()[vertex];
      const bool leaves =
          !std::ranges::all_of(block.successors, [&](Vertex next) { return loops_.contains(loop, next); });
      for (InstructionIndex at = block.begin; at < block.end; ++at)
        written.add(method_.code->instructions[at].opcode, originIn(method_, at),
                    leaves && at + 1 == block.end);
      cost.testsAtEnd |= leaves && std::ranges::any_of(block.successors, [&](Vertex next) {
                           return next == loops_[loop].header || onlyGoesBack(loop, next);
                         });
    }
    const Origin found = written.find();
    cost.origin = found.known() ? found : originIn(method_, timing.header);
    return cost;
  }

 private:
  /// Whether the block does no more than to pass values on to the next iteration.
  bool onlyGoesBack(LoopId loop, Vertex vertex) const {
    const Cfg::Block& block = cfg_.blocks()[vertex];
    const auto code = std::span(method_.code->instructions).subspan(block.begin, block.end - block.begin);
    return block.successors == std::vector{loops_[loop].header} && loops_.contains(loop, vertex) &&
           std::ranges::all_of(code, [](const Instruction& each) {
             return isLocalLoad(each.opcode) || isLocalStore(each.opcode) || each.opcode == Opcode::goto_;
           });
  }

  const MethodTiming& method_;
  Cfg cfg_;
  LoopTree loops_;
};

}  // namespace

std::uint64_t LoopCost::iterations() const {
  const Unrolling unrolling = testsAtEnd ? origin.unrolling().testedAtEnd() : origin.unrolling();
  return unrolling.ahead + timing.maxBackEdges * unrolling.factor + unrolling.lastPass;
}

std::vector<LoopCost> costsByLoop(const EntryBound& entry) {
  std::vector<LoopCost> costs;
  for (const MethodTiming& method : entry.methods) {
    if (method.loops.empty()) continue;
    const LoopsOfMethod loops(method);
    for (const LoopTiming& loop : method.loops) costs.push_back(loops.costOf(loop));
  }
  std::ranges::stable_sort(costs, std::greater(), [](const LoopCost& loop) { return loop.timing.cycles; });
  return costs;
}

}  // namespace jopt
