#include "optimizer/stack/call_chains.h"

#include <algorithm>
#include <set>
#include <utility>

#include "targets/description/description.h"

namespace jopt {
namespace {

constexpr unsigned activationsOfMethod = 2;

}  // namespace

CallChains::CallChains(const Context& context, InputDepths& inputs, StackDepth unseenWords)
    : context_(context),
      inputs_(inputs),
      unseenWords_(unseenWords),
      roots_(context, unseenWords),
      fatalPaths_(context) {
  for (const Method* method : context.calls.methods()) {
    vertices_.emplace(method, nodes_.size());
    nodes_.push_back(
        {.method = method, .collects = context.target.description().runtime.isFailure(method->ref())});
  }
  for (const Opcode opcode : {Opcode::new_, Opcode::newarray, Opcode::anewarray, Opcode::multianewarray}) {
    const auto handler =
        vertices_.find(context.calls.semantics().softwareHandler(context.program, {.opcode = opcode}));
    if (handler != vertices_.end()) nodes_[handler->second].allocates = true;
  }
  for (const Method* method : context.calls.methods()) raise(nodeOf(*method), inputs.frameOf(*method));
}

Vertex CallChains::nodeOf(const Method& method) {
  const auto [known, isNew] = vertices_.try_emplace(&method, nodes_.size());
  const Vertex id = known->second;
  if (isNew) {
    nodes_.push_back({&method});
    raise(id, inputs_.frameOf(method));
    isSolved_ = false;
  }
  return id;
}

CallChains::Activation CallChains::firstOf(const Method& method) const {
  return vertices_.at(&method) * activationsOfMethod;
}

void CallChains::raise(Vertex id, const FrameUse& frame) {
  const Method& method = *nodes_[id].method;
  const Semantics& semantics = context_.calls.semantics();
  const auto link = [&](const Method& callee, unsigned base) {
    const Vertex called = nodeOf(callee);
    nodes_[id].bases[called] = std::max(nodes_[id].bases[called], base);
  };
  const std::vector<bool> counts = fatalPaths_.findSurvivable(method, *frame.code);
  StackDepth words = std::max(frame.words, std::ranges::max(frame.heights));
  for (const auto& [at, callee, base] : frame.calls) {
    if (!counts[at]) continue;
    if (!callee) {
      words = std::max(words, base + unseenWords_);
    } else if (roots_.canCall(method, frame.code->instructions[at], *callee)) {
      link(*callee, base);
    }
  }
  for (const Instruction& instruction : frame.code->instructions) {
    if (!isInvoke(instruction.opcode) || semantics.intrinsic(instruction.member()) != Intrinsic::Invoke)
      continue;
    if (!semantics.isRuntimeClass(method.owner)) words = std::max(words, frame.words + unseenWords_);
    for (const Method* callee : roots_.calledAtBoot) link(*callee, frame.words);
  }
  nodes_[id].words = std::max(nodes_[id].words, words);
}

void CallChains::add(const Method& method, const FrameUse& frame) {
  const Vertex id = nodeOf(method);
  beforeLastAdd_ = nodes_[id];
  raise(id, frame);
  if (isSolved_ && nodes_[id] != *beforeLastAdd_) isSolved_ = propagateFrom(id);
}

void CallChains::undoLastAdd() {
  Node& node = nodes_[vertices_.at(beforeLastAdd_->method)];
  isSolved_ &= node == *beforeLastAdd_;
  node = *std::exchange(beforeLastAdd_, std::nullopt);
}

void CallChains::forEachCall(Activation caller, const auto& visit) const {
  const Node& node = nodes_[caller / activationsOfMethod];
  const bool isCollecting = caller % activationsOfMethod != 0 || node.collects;
  for (const auto& [callee, base] : node.bases) {
    if (!isCollecting || !nodes_[callee].allocates)
      visit(callee * activationsOfMethod + (isCollecting ? 1 : 0), base);
  }
}

void CallChains::solve() {
  if (std::exchange(isSolved_, true)) return;
  graph_ = Digraph(nodes_.size() * activationsOfMethod);
  isRecursive_.assign(graph_.size(), false);
  for (Activation caller = 0; caller < graph_.size(); ++caller) {
    forEachCall(caller, [&](Activation callee, unsigned) {
      graph_.addEdge(caller, callee);
      if (callee == caller) isRecursive_[caller] = true;
    });
  }
  std::vector<Activation> calleesFirst;
  ranks_.resize(graph_.size());
  for (const std::vector<Vertex>& component : stronglyConnectedComponents(graph_)) {
    for (const Activation member : component) {
      isRecursive_[member] = isRecursive_[member] || component.size() > 1;
      ranks_[member] = calleesFirst.size();
    }
    calleesFirst.insert(calleesFirst.end(), component.begin(), component.end());
  }

  below_.assign(graph_.size(), 0);
  for (const Activation caller : calleesFirst) below_[caller] = belowByCallees(caller);
  around_.assign(graph_.size(), std::nullopt);
  isRoot_.resize(graph_.size());
  placeRoots();
  for (auto caller = calleesFirst.rbegin(); caller != calleesFirst.rend(); ++caller) {
    if (isRecursive_[*caller]) around_[*caller] = unknownDepth;
    if (!around_[*caller]) continue;
    forEachCall(*caller,
                [&](Activation callee, unsigned base) { raiseAround(callee, *around_[*caller] + base); });
  }
}

StackDepth CallChains::belowByCallees(Activation caller) const {
  if (isRecursive_[caller]) return unknownDepth;
  StackDepth words = nodes_[caller / activationsOfMethod].words;
  forEachCall(caller,
              [&](Activation callee, unsigned base) { words = std::max(words, base + below_[callee]); });
  return words;
}

bool CallChains::raiseAround(Activation activation, StackDepth words) {
  if (around_[activation] && *around_[activation] >= words) return false;
  around_[activation] = words;
  return true;
}

/// Depths only rise, so it is enough to follow those that do: up through the callers, and then down through
/// the callees. A recursion stops both, as all above and below it is unknown already.
bool CallChains::propagateFrom(Vertex raised) {
  std::set<std::pair<std::uint32_t, Activation>> upward;
  bool fitsRanks = true;
  for (Activation caller = raised * activationsOfMethod; caller / activationsOfMethod == raised; ++caller) {
    forEachCall(caller, [&](Activation callee, unsigned) {
      graph_.addEdge(caller, callee);
      fitsRanks &=
          ranks_[callee] < ranks_[caller] || (ranks_[callee] == ranks_[caller] && isRecursive_[caller]);
    });
    upward.emplace(ranks_[caller], caller);
  }
  if (!fitsRanks) return false;

  std::set<std::pair<std::uint32_t, Activation>, std::greater<>> downward(upward.begin(), upward.end());
  bool raisesRoot = false;
  while (!upward.empty()) {
    const Activation next = upward.extract(upward.begin()).value().second;
    const StackDepth words = belowByCallees(next);
    if (std::exchange(below_[next], words) == words) continue;
    raisesRoot |= isRoot_[next];
    for (const Activation caller : graph_.predecessors(next)) upward.emplace(ranks_[caller], caller);
  }
  if (raisesRoot) {
    for (const Activation root : placeRoots()) downward.emplace(ranks_[root], root);
  }
  while (!downward.empty()) {
    const Activation next = downward.extract(downward.begin()).value().second;
    if (!around_[next]) continue;
    forEachCall(next, [&](Activation callee, unsigned base) {
      if (!isRecursive_[callee] && raiseAround(callee, *around_[next] + base))
        downward.emplace(ranks_[callee], callee);
    });
  }
  return true;
}

std::vector<CallChains::Activation> CallChains::placeRoots() {
  using Roots = std::vector<StackRoots::Root>;
  const auto depthOf = [&](const Roots& roots) {
    StackDepth deepest = 0;
    for (const auto& [method, base] : roots) deepest = std::max(deepest, base + below_[firstOf(*method)]);
    return deepest;
  };
  StackDepth total = roots_.missingRuntimeWords + depthOf(roots_.bottoms);
  for (const Roots& layer : roots_.layers) total += depthOf(layer);

  std::vector<Activation> raised;
  const auto place = [&](const Roots& roots) {
    const StackDepth others = total - depthOf(roots);
    for (const auto& [method, base] : roots) {
      const Activation root = firstOf(*method);
      isRoot_[root] = true;
      if (raiseAround(root, others + base)) raised.push_back(root);
    }
  };
  place(roots_.bottoms);
  std::ranges::for_each(roots_.layers, place);
  return raised;
}

StackDepth CallChains::below(const Method* method) {
  if (!method) return unseenWords_;
  nodeOf(*method);
  solve();
  return below_[firstOf(*method)];
}

StackDepth CallChains::around(const Method& method) {
  nodeOf(method);
  solve();
  const auto first = around_.begin() + firstOf(method);
  return std::max_element(first, first + activationsOfMethod)->value_or(unknownDepth);
}

}  // namespace jopt
