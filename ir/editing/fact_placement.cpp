// attachFacts and placedFacts of facts.h: from instructions to marks, and back.

#include <algorithm>
#include <map>

#include "ir/editing/editing.h"
#include "ir/editing/facts.h"
#include "ir/graph/cfg.h"

namespace jopt::ssa {
namespace {

class FactAttachment {
 public:
  FactAttachment(Function& function, const Code& code) : function_(function), code_(code), cfg_(code) {
    for (BlockId id = 0; id < function.blocks.size(); ++id) {
      if (function.blocks[id].instruction != noInstruction)
        starts_.emplace(function.blocks[id].instruction, id);
    }
  }

  void run() {
    if (std::ranges::count(code_.facts.bounds, FlowBound::Counted::Arrivals, &FlowBound::counted) > 0)
      addPreheaders(function_, ControlFlow(function_));
    const ControlFlow flow(function_);
    for (const FlowBound& fact : code_.facts.bounds) attach(fact, flow);
    for (const auto& [header, time] : code_.facts.loopTimes) {
      if (const BlockId block = blockAt(header); block != noBlock)
        function_.blocks[block].waitingTimes.push_back(time);
    }
    for (const auto& [at, range] : code_.facts.reads) attach(at, &StatedOfNode::ranges, range);
    for (const auto& [at, receivers] : code_.facts.receivers) attach(at, &StatedOfNode::receivers, receivers);
    tidyFacts(function_, flow);
  }

 private:
  /// noBlock if the instruction cannot be reached.
  BlockId blockAround(InstructionIndex at) const {
    const auto start = std::prev(starts_.upper_bound(at));
    return cfg_.blockOf(start->first) == cfg_.blockOf(at) ? start->second : noBlock;
  }

  BlockId blockAt(InstructionIndex start) const {
    const auto found = starts_.find(start);
    return found == starts_.end() ? noBlock : found->second;
  }

  void attach(const FlowBound& bound, const ControlFlow& flow) {
    const bool ofLoops = bound.counted == FlowBound::Counted::BackEdges;
    const bool holdsForCall = bound.scope == noInstruction || (!ofLoops && plainCountOf(bound.limit) == 0);
    const BlockId scope = holdsForCall ? noBlock : blockAt(bound.scope);
    if (!holdsForCall && scope == noBlock) return;
    const auto fact = static_cast<FactId>(function_.facts.bounds.size());
    function_.facts.bounds.push_back({bound.limit, scope, bound.perIteration, bound.source});
    for (const InstructionIndex place : bound.places) {
      if (!ofLoops) {
        markArrivals(place, fact, flow);
      } else if (const BlockId header = blockAt(place); header != noBlock) {
        function_.blocks[header].backEdgeMarks.push_back(fact);
      }
    }
  }

  void markArrivals(InstructionIndex at, FactId fact, const ControlFlow& flow) {
    const BlockId block = blockAround(at);
    if (block == noBlock) return;
    const LoopId started = blockAt(at) == block ? flow.loops.loopHeadedBy(block) : noLoop;
    const Value mark = function_.add({.kind = NodeKind::Mark,
                                      .immediate = fact,
                                      .origin = code_.instructions[at].origin,
                                      .instruction = at});
    if (started != noLoop)
      return function_.blocks[preheaderOf(function_, flow, started)].body.push_back(mark);
    std::vector<Value>& body = function_.blocks[block].body;
    const auto isLater = [&](Value value) { return function_[value].instruction >= at; };
    body.insert(std::ranges::find_if(body, isLater), mark);
  }

  template <class Stated>
  void attach(InstructionIndex at, std::vector<Stated> StatedOfNode::* list, const Stated& fact) {
    std::vector<StatedOfNode>& stated = function_.facts.stated;
    for (Node& node : function_.nodes) {
      if (node.kind != NodeKind::Operation || node.instruction != at) continue;
      if (node.stated == 0) {
        stated.emplace_back();
        node.stated = stated.size();
      }
      (stated[node.stated - 1].*list).push_back(fact);
    }
  }

  Function& function_;
  const Code& code_;
  const Cfg cfg_;
  std::map<InstructionIndex, BlockId> starts_;
};

}  // namespace

void attachFacts(Function& function, const Code& code) {
  function.facts.recursion = code.facts.recursion;
  if (code.facts != FlowFacts()) FactAttachment(function, code).run();
}

FlowFacts placedFacts(const Function& function, std::span<const BlockId> layout,
                      std::span<const InstructionIndex> starts, std::span<const PlacedNode> nodes) {
  FlowFacts placed{.recursion = function.facts.recursion};
  std::map<FactId, std::size_t> positions;
  const auto place = [&](FactId id, FlowBound::Counted counted, InstructionIndex at) {
    const auto [position, isNew] = positions.try_emplace(id, placed.bounds.size());
    if (const Fact& fact = function.facts.bounds[id]; isNew) {
      const InstructionIndex scope = fact.scope == noBlock ? noInstruction : starts[fact.scope];
      placed.bounds.push_back({counted, {}, scope, fact.perIteration, fact.limit, fact.source});
    }
    placed.bounds[position->second].places.push_back(at);
  };
  for (const BlockId id : layout) {
    const Block& block = function.blocks[id];
    for (const FactId fact : block.backEdgeMarks) place(fact, FlowBound::Counted::BackEdges, starts[id]);
    for (const WaitingTime& time : block.waitingTimes) placed.loopTimes.push_back({starts[id], time});
  }
  for (const auto& [at, value] : nodes) {
    const Node& node = function[value];
    if (node.kind == NodeKind::Mark) {
      place(node.immediate, FlowBound::Counted::Arrivals, at);
      continue;
    }
    const StatedOfNode& stated = function.facts.stated[node.stated - 1];
    for (const StatedRange& range : stated.ranges) placed.reads.push_back({at, range});
    for (const StatedReceivers& receivers : stated.receivers) placed.receivers.push_back({at, receivers});
  }
  return placed;
}

}  // namespace jopt::ssa
