#include "optimizer/stack/input_depths.h"

#include <algorithm>
#include <climits>
#include <map>

#include "ir/graph/cfg.h"

namespace jopt {
namespace {

/// What the origin was before it was inlined at `call`, or unknown if it was not.
Origin beforeInliningAt(Origin origin, Origin call) {
  if (!origin.known() || !origin.caller().known()) return {};
  if (origin.caller() == call) return {origin.method(), origin.file(), origin.line()};
  const Origin caller = beforeInliningAt(origin.caller(), call);
  return caller.known() ? Origin(origin.method(), origin.file(), origin.line(), caller) : Origin();
}

/// The least, over all ways through the code, of the greatest height on the way. A way ends at a jump back,
/// since the loop may go on for ever.
unsigned leastPeakOf(const Code& code, const std::vector<unsigned>& heights) {
  const Cfg cfg(code);
  std::vector<unsigned> onward(cfg.blocks().size());
  const std::vector<Vertex> order = reversePostorder(cfg.graph());
  for (auto id = order.rbegin(); id != order.rend(); ++id) {
    const Cfg::Block& block = cfg.blocks()[*id];
    unsigned next = block.successors.empty() ? 0 : UINT_MAX;
    for (const Vertex successor : block.successors) next = std::min(next, onward[successor]);
    onward[*id] =
        std::max(next, *std::max_element(heights.begin() + block.begin, heights.begin() + block.end));
    for (const Vertex handler : block.handlers) onward[*id] = std::min(onward[*id], onward[handler]);
  }
  return onward[0];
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

void InputDepths::trace(const Place& from, std::vector<Place>& places) {
  const Input& input = inputOf(*from.method);
  if (input.heights.contains(from.origin)) places.push_back(from);
  for (const FrameUse::Call& call : input.frame.calls) {
    const Origin inner = beforeInliningAt(from.origin, input.frame.originOf(call.instruction));
    if (call.callee && inner.known()) trace({call.callee, inner, from.base + call.base}, places);
  }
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
  std::vector<unsigned> heights(input.frame.heights.size());
  for (const auto& [instruction, least] : leastOfCall) heights[instruction] = least;
  input.alwaysReached = std::max(input.frame.words, leastPeakOf(*input.frame.code, heights));
  return *input.alwaysReached;
}

unsigned InputDepths::reachedWith(const Method& method, Origin origin) {
  std::vector<Place> places;
  trace({&method, origin, 0}, places);
  unsigned least = places.empty() ? 0 : UINT_MAX;
  for (const Place& place : places) {
    const unsigned reached =
        std::max(inputOf(*place.method).heights.at(place.origin), alwaysReachedBy(*place.method));
    least = std::min(least, place.base + reached);
  }
  return std::max(least, alwaysReachedBy(method));
}

std::vector<unsigned> InputDepths::basesOf(const Method& method, Origin origin, const Method* callee) {
  std::vector<Place> places;
  trace({&method, origin, 0}, places);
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
