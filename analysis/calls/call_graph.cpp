#include "analysis/calls/call_graph.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "analysis/reach/reachability.h"
#include "ir/graph/digraph.h"

namespace jopt {

/// All that decides what an invoke runs.
struct CallKey {
  Opcode opcode;
  MemberRef method;
  Symbol caller;  ///< Only for invokespecial.

  static CallKey of(Symbol caller, Opcode opcode, const MemberRef& method) {
    const bool dependsOnCaller = opcode == Opcode::invokespecial && method.name != "<init>";
    return {opcode, method, dependsOnCaller ? caller : Symbol()};
  }
  bool operator==(const CallKey&) const = default;
};

struct CallKeyHash {
  std::size_t operator()(const CallKey& key) const {
    return combineHashes(AddressHash()(key.method), key.caller.addressHash());
  }
};

using TargetTable = std::unordered_map<CallKey, CallTargets, CallKeyHash>;

struct CallNode {
  std::vector<const Method*> callees;
  std::vector<const Method*> callers;
  bool isRecursive = false;
};

namespace {

const CallTargets noCallTargets;
const CallTargets unknownCallTargets{.complete = false};

}  // namespace

struct CallGraph::State {
  State(const Program& program, const Semantics& semantics, Usage use)
      : usage(std::move(use)), reach(program, semantics, usage) {}

  const CallTargets& onlyTarget(const Method* method);
  const CallTargets& targetsOfNewCall(const CallKey& key);
  Digraph findEdges();
  void orderMethods(const Digraph& graph);

  const CallNode* nodeOf(const Method& method) const {
    const auto found = vertices.find(&method);
    return found == vertices.end() ? nullptr : &nodes[found->second];
  }

  Usage usage;
  Reachability reach;
  std::shared_ptr<ssa::FunctionCache> functions;
  TargetTable targets;  ///< Of the calls that the program had at first.
  std::unordered_map<const Method*, Vertex> vertices;
  std::vector<CallNode> nodes;
  std::vector<const Method*> calleesFirst;
  std::vector<std::vector<const Method*>> components;

  std::mutex mutex;  ///< Guards the two tables that queries fill.
  TargetTable laterTargets;
  std::unordered_map<const Method*, CallTargets> singleTargets;
};

const CallTargets& CallGraph::State::onlyTarget(const Method* method) {
  if (!method) return noCallTargets;
  const std::scoped_lock lock(mutex);
  CallTargets& single = singleTargets[method];
  if (single.methods.empty()) single.methods = {method};
  return single;
}

/// A direct call is resolved each time, since the optimizer may add a method, drop it and add it again.
const CallTargets& CallGraph::State::targetsOfNewCall(const CallKey& key) {
  if (key.opcode == Opcode::invokestatic || key.opcode == Opcode::invokespecial) {
    const CallTargets direct = reach.targets(key.caller, key.opcode, key.method);
    if (!direct.complete) return unknownCallTargets;
    return onlyTarget(direct.methods.empty() ? nullptr : direct.methods.front());
  }
  const std::scoped_lock lock(mutex);
  const auto [entry, isNew] = laterTargets.try_emplace(key);
  if (isNew) entry->second = reach.targets(key.caller, key.opcode, key.method);
  return entry->second;
}

Digraph CallGraph::State::findEdges() {
  const std::vector<const Method*>& methods = reach.followedMethods();
  for (const Method* method : methods) vertices.emplace(method, vertices.size());

  Digraph graph(methods.size());
  std::vector<Vertex> lastCaller(methods.size(), noVertex);
  for (Vertex caller = 0; caller < methods.size(); ++caller) {
    const auto addCallee = [&](const Method* method) {
      const auto callee = vertices.find(method);
      if (callee == vertices.end() || std::exchange(lastCaller[callee->second], caller) == caller) return;
      graph.addEdge(caller, callee->second);
    };
    for (const Instruction& instruction : methods[caller]->code->instructions) {
      if (!isInvoke(instruction.opcode)) {
        if (const Method* handler = reach.semantics().softwareHandler(reach.program(), instruction)) {
          addCallee(handler);
        }
        continue;
      }
      const CallKey key = CallKey::of(methods[caller]->owner, instruction.opcode, instruction.member());
      const auto [entry, isNew] = targets.try_emplace(key);
      if (isNew) entry->second = reach.targets(key.caller, key.opcode, key.method);
      std::ranges::for_each(entry->second.methods, addCallee);
    }
  }
  return graph;
}

void CallGraph::State::orderMethods(const Digraph& graph) {
  const std::vector<const Method*>& methods = reach.followedMethods();
  nodes.resize(methods.size());
  for (const std::vector<Vertex>& component : stronglyConnectedComponents(graph)) {
    components.emplace_back();
    for (const Vertex caller : component) {
      components.back().push_back(methods[caller]);
      calleesFirst.push_back(methods[caller]);
      for (const Vertex callee : graph.successors(caller)) {
        nodes[caller].callees.push_back(methods[callee]);
        nodes[callee].callers.push_back(methods[caller]);
        nodes[caller].isRecursive |= callee == caller || component.size() > 1;
      }
    }
  }
}

CallGraph::CallGraph(const Program& program, const Semantics& semantics, const Usage& usage,
                     std::shared_ptr<ssa::FunctionCache> functions)
    : state_(std::make_unique<State>(program, semantics, usage)) {
  state_->functions = functions ? std::move(functions) : std::make_shared<ssa::FunctionCache>();
  state_->orderMethods(state_->findEdges());
}

CallGraph::CallGraph(CallGraph&&) noexcept = default;
CallGraph& CallGraph::operator=(CallGraph&&) noexcept = default;
CallGraph::~CallGraph() = default;

const Program& CallGraph::program() const {
  return state_->reach.program();
}

const Semantics& CallGraph::semantics() const {
  return state_->reach.semantics();
}

const Usage& CallGraph::usage() const {
  return state_->usage;
}

const Reachability& CallGraph::reachability() const {
  return state_->reach;
}

const std::shared_ptr<ssa::FunctionCache>& CallGraph::functions() const {
  return state_->functions;
}

const std::vector<const Method*>& CallGraph::methods() const {
  return state_->calleesFirst;
}

const std::vector<std::vector<const Method*>>& CallGraph::components() const {
  return state_->components;
}

bool CallGraph::isReachable(const Method& method) const {
  return state_->reach.isReachable(method);
}

bool CallGraph::isInstantiated(Symbol className) const {
  return state_->reach.isInstantiated(className);
}

bool CallGraph::isUsedFromOutside(const Member& member) const {
  return state_->reach.isExposed(member);
}

bool CallGraph::isRecursive(const Method& method) const {
  const CallNode* node = state_->nodeOf(method);
  return node && node->isRecursive;
}

const CallTargets& CallGraph::targets(Symbol caller, const Instruction& instruction) const {
  if (isInvoke(instruction.opcode)) return targets(caller, instruction.opcode, instruction.member());
  if (instruction.opcode == Opcode::invokedynamic) return unknownCallTargets;
  return state_->onlyTarget(semantics().softwareHandler(program(), instruction));
}

const CallTargets& CallGraph::targets(Symbol caller, Opcode invoke, const MemberRef& method) const {
  const CallKey key = CallKey::of(caller, invoke, method);
  const auto found = state_->targets.find(key);
  return found != state_->targets.end() ? found->second : state_->targetsOfNewCall(key);
}

std::span<const Method* const> CallGraph::callees(const Method& method) const {
  if (const CallNode* node = state_->nodeOf(method)) return node->callees;
  return {};
}

std::span<const Method* const> CallGraph::callers(const Method& method) const {
  if (const CallNode* node = state_->nodeOf(method)) return node->callers;
  return {};
}

bool isObjectConstructor(const Method& method) {
  return method.isConstructor() && method.owner == "java/lang/Object";
}

}  // namespace jopt
