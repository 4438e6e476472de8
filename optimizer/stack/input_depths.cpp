#include "optimizer/stack/input_depths.h"

#include <algorithm>
#include <climits>
#include <map>

#include "analysis/values/function_values.h"
#include "ir/editing/comparison.h"
#include "ir/editing/editing.h"
#include "ir/ssa/builder.h"

namespace jopt {
namespace {

/// What the origin was before it was inlined at `call`, or unknown if it was not.
Origin beforeInliningAt(Origin origin, Origin call) {
  if (!origin.known() || !origin.caller().known()) return {};
  if (origin.caller() == call) return {origin.method(), origin.file(), origin.line()};
  const Origin caller = beforeInliningAt(origin.caller(), call);
  return caller.known() ? Origin(origin.method(), origin.file(), origin.line(), caller) : Origin();
}

/// Whether every pair of values from the two ranges takes the branch.
bool alwaysHolds(Opcode branch, Range left, Range right) {
  if (left.isEmpty() || right.isEmpty()) return false;
  if (branch == Opcode::if_icmpne) return left.high < right.low || right.high < left.low;
  return ssa::holds(branch, left.low, right.high) && ssa::holds(branch, left.high, right.low);
}

/// The edge that a loop's header takes when it is first reached, if that is known. `for (i = 0; i < 8; i++)`
/// enters its body.
std::optional<std::size_t> firstEdgeOf(const ssa::Function& function, const ssa::ControlFlow& flow,
                                       const FunctionValues& values, LoopId loop) {
  const ssa::BlockId preheader = preheaderOf(function, flow, loop);
  const ssa::BlockId header = flow.loops[loop].header;
  const ssa::Exit& exit = function.blocks[header].exit;
  if (preheader == ssa::noBlock || !isBetween(exit.opcode, Opcode::if_icmpeq, Opcode::if_icmple))
    return std::nullopt;
  const auto atFirst = [&](ssa::Value value) {
    return values.of(throughEdge(function, function.blocks[preheader].exit.edges[0], value)).range;
  };
  for (const std::size_t edge : {0, 1}) {
    if (alwaysHolds(edge == 0 ? exit.opcode : negated(exit.opcode), atFirst(exit.operands[0]),
                    atFirst(exit.operands[1])))
      return edge;
  }
  return std::nullopt;
}

/// The least, over all ways through the function, of the greatest depth that a call on the way reaches. A way
/// ends at a jump back, since the loop may go on for ever.
unsigned leastPeakOf(const Context& context, const ssa::Function& function,
                     const std::map<InstructionIndex, unsigned>& depthOfCall) {
  const ssa::ControlFlow flow(function);
  std::optional<FunctionValues> values;
  if (!flow.loops.loops().empty() && flow.loops.isReducible())
    values.emplace(function, flow, &context.values);
  std::vector<unsigned> onward(function.blocks.size());
  for (auto id = flow.order.rbegin(); id != flow.order.rend(); ++id) {
    const ssa::Block& block = function.blocks[*id];
    const LoopId loop = values ? flow.loops.loopHeadedBy(*id) : noLoop;
    const std::optional<std::size_t> taken =
        loop == noLoop ? std::nullopt : firstEdgeOf(function, flow, *values, loop);
    unsigned peak = block.exit.edges.empty() ? 0 : UINT_MAX;
    for (std::size_t edge = 0; edge < block.exit.edges.size(); ++edge) {
      if (taken.value_or(edge) == edge) peak = std::min(peak, onward[block.exit.edges[edge].target]);
    }
    for (const ssa::Value value : block.body) {
      const auto call = depthOfCall.find(function[value].instruction);
      if (call != depthOfCall.end() && value != guardedNode(block)) peak = std::max(peak, call->second);
    }
    onward[*id] = peak;
  }
  return onward[ssa::entryBlock];
}

}  // namespace

InputDepths::InputDepths(const Context& context) : context_(context) {
  for (const Method* method : context.calls.methods()) inputOf(*method);
}

InputDepths::Input& InputDepths::inputOf(const Method& method) {
  if (const auto known = inputs_.find(&method); known != inputs_.end()) return known->second;
  Input input{FrameUse(context_, method, method.code)};
  for (InstructionIndex at = 0; at < input.frame.heights.size(); ++at) {
    unsigned& height = input.heights[input.frame.originOf(at)];
    height = std::max(height, input.frame.heights[at]);
  }
  return inputs_.emplace(&method, std::move(input)).first->second;
}

const FrameUse& InputDepths::frameOf(const Method& method) {
  return inputOf(method).frame;
}

const std::vector<InputDepths::Place>& InputDepths::trace(const Method& method, Origin origin) {
  Input& input = inputOf(method);
  if (const auto known = input.traced.find(origin); known != input.traced.end()) return known->second;
  std::vector<Place> places;
  if (input.heights.contains(origin)) places.push_back({&method, origin, 0});
  for (const FrameUse::Call& call : input.frame.calls) {
    const Origin inner = beforeInliningAt(origin, input.frame.originOf(call.instruction));
    if (!call.callee || !inner.known()) continue;
    for (const Place& place : trace(*call.callee, inner))
      places.push_back({place.method, place.origin, call.base + place.base});
  }
  return input.traced.emplace(origin, std::move(places)).first->second;
}

unsigned InputDepths::alwaysReachedBy(const Method& method) {
  Input& input = inputOf(method);
  if (input.alwaysReached) return *input.alwaysReached;
  // A recursive call finds this figure.
  input.alwaysReached = input.frame.words;
  std::map<InstructionIndex, unsigned> leastOfCall;
  for (const FrameUse::Call& call : input.frame.calls) {
    const unsigned reached = call.base + (call.callee ? alwaysReachedBy(*call.callee) : 0);
    unsigned& least = leastOfCall.try_emplace(call.instruction, reached).first->second;
    least = std::min(least, reached);
  }
  // A stated handler has at least a frame.
  for (const auto& [instruction, words] : input.frame.statedFrames) leastOfCall[instruction] = words;
  const std::optional<ssa::Function> function =
      leastOfCall.empty() ? std::nullopt : ssa::build(method, *input.frame.code);
  if (function)
    input.alwaysReached = std::max(input.frame.words, leastPeakOf(context_, *function, leastOfCall));
  return *input.alwaysReached;
}

unsigned InputDepths::reachedWith(const Method& method, Origin origin) {
  const std::vector<Place>& places = trace(method, origin);
  unsigned least = places.empty() ? 0 : UINT_MAX;
  for (const Place& place : places) {
    const unsigned reached =
        std::max(inputOf(*place.method).heights.at(place.origin), alwaysReachedBy(*place.method));
    least = std::min(least, place.base + reached);
  }
  return std::max(least, alwaysReachedBy(method));
}

std::vector<unsigned> InputDepths::basesOf(const Method& method, Origin origin, const Method* callee) {
  const std::vector<Place>& places = trace(method, origin);
  std::vector<unsigned> bases;
  for (const Place& place : places) {
    const FrameUse& frame = frameOf(*place.method);
    for (const FrameUse::Call& call : frame.calls) {
      if (call.callee == callee && frame.originOf(call.instruction) == place.origin)
        bases.push_back(place.base + call.base);
    }
  }
  return bases;
}

}  // namespace jopt
