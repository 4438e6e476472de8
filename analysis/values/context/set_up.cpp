#include "analysis/values/context/set_up.h"

#include "analysis/calls/method_starts.h"
#include "analysis/reach/reachability.h"
#include "ir/graph/digraph.h"

// The known fields flow from `main` down to the entries, through the methods that lead to them. The runtime
// is not entered, since it calls a thread or a handler at any later time. Such a method starts from what was
// known when its object was constructed.

namespace jopt {
namespace {

class SetUpWalk {
 public:
  explicit SetUpWalk(const ProgramSummary& summary)
      : summary_(summary),
        calls_(summary.calls()),
        program_(calls_.program()),
        view_(summary),
        activations_(summary),
        causes_(calls_),
        main_(causes_.main()) {}

  EntryStates run() {
    std::vector<const Method*> entries;
    for (const MemberRef& name : calls_.usage().entries) {
      const Method* entry = program_.resolveMethod(name);
      if (entry != nullptr && entry != main_ && summary_.find(*entry) != nullptr && !startsUnseen(*entry))
        entries.push_back(entry);
    }
    const Digraph graph = pathsTo(entries);
    const std::vector<std::vector<Vertex>> components = stronglyConnectedComponents(graph);
    for (std::size_t i = components.size(); i-- > 0;) walk(components[i], graph);

    EntryStates states;
    for (const Method* entry : entries) {
      if (std::optional<CallState> state = stateOf(*entry)) states.emplace(entry, *std::move(state));
    }
    return states;
  }

 private:
  using Fact = KnownFields::Fact;

  /// An entry whose calls turn out to be dead is bounded as one that nothing calls.
  bool startsUnseen(const Method& method) const {
    return causes_.startsUnseen(method) ||
           (causes_.isEntry(method) && &method != main_ && summary_.find(method)->seenReceiver.isNone());
  }

  Vertex vertexOf(const Method& method) {
    const auto [vertex, isNew] = vertices_.try_emplace(&method, methods_.size());
    if (isNew) methods_.push_back(&method);
    return vertex->second;
  }

  /// With an edge to each method from all that its start depends on.
  Digraph pathsTo(const std::vector<const Method*>& entries) {
    for (const Method* entry : entries) vertexOf(*entry);
    std::vector<std::pair<Vertex, Vertex>> edges;
    for (Vertex next = 0; next < methods_.size(); ++next) {
      const Method& method = *methods_[next];
      if (startsUnseen(method)) continue;
      for (const Method* caller : calls_.callers(method)) {
        if (!causes_.isInRuntime(*caller)) edges.emplace_back(vertexOf(*caller), next);
      }
      if (!causes_.isCalledByRuntime(method)) continue;
      for (const Method* constructor : causes_.constructorsFor(method))
        edges.emplace_back(vertexOf(*constructor), next);
    }
    Digraph graph(methods_.size());
    for (const auto& [from, to] : edges) graph.addEdge(from, to);
    starts_.resize(methods_.size());
    return graph;
  }

  KnownFields afterBoot() const {
    KnownFields fields;
    for (const Class* type : calls_.reachability().usedClasses()) {
      for (const Field& field : type->fields) {
        if (!field.isStatic() || !summary_.isFollowed(field)) continue;
        const ValueInfo general = summary_.ofField(field, *main_);
        if (const ValueInfo first = view_.afterBoot(field); meet(first, general) != general)
          fields.learn({ssa::noValue, &field, first});
      }
    }
    return fields;
  }

  /// What of the statics, and of the fields of a `receiver`, holds at any later time.
  KnownFields forGood(KnownFields fields, const ValueInfo* receiver = nullptr) const {
    fields.forgetIf([&](const Fact& fact) {
      return fact.object != ssa::noValue && (fact.object != 0 || receiver == nullptr);
    });
    for (Fact& fact : fields.facts()) {
      const ValueInfo object = fact.object == ssa::noValue ? ValueInfo() : *receiver;
      fact.value = join(fact.value, view_.storedIn(*fact.field, object, *main_));
    }
    return fields;
  }

  void addOwnStart(Vertex vertex) {
    const Method& method = *methods_[vertex];
    std::optional<KnownFields>& start = starts_[vertex];
    if (startsUnseen(method)) return mergeInto(start, {});
    if (&method == main_) mergeInto(start, afterBoot());
    if (!causes_.isCalledByRuntime(method)) return;
    const std::vector<const Method*> constructors = causes_.constructorsFor(method);
    if (constructors.empty()) mergeInto(start, {});
    for (const Method* constructor : constructors) {
      if (const auto& birth = starts_[vertices_.at(constructor)]) mergeInto(start, forGood(*birth));
    }
  }

  void walk(const std::vector<Vertex>& component, const Digraph& graph) {
    for (const Vertex vertex : component) addOwnStart(vertex);
    if (component.size() > 1 || std::ranges::count(graph.successors(component[0]), component[0]) != 0) {
      std::optional<KnownFields> shared;
      for (const Vertex vertex : component) {
        if (starts_[vertex]) mergeInto(shared, forGood(*starts_[vertex]));
      }
      for (const Vertex vertex : component) starts_[vertex] = shared;
    }
    for (const Vertex vertex : component) {
      // An entry that is never called gets a bound all the same, and so do those that it calls.
      if (!starts_[vertex] && causes_.isEntry(*methods_[vertex])) starts_[vertex].emplace();
      if (starts_[vertex] && !graph.successors(vertex).empty()) passOn(*methods_[vertex], *starts_[vertex]);
    }
  }

  void passOn(const Method& caller, const KnownFields& start) {
    const auto pass = [&](const Method* callee, const KnownFields& fields) {
      if (const auto vertex = vertices_.find(callee); vertex != vertices_.end())
        mergeInto(starts_[vertex->second], fields);
    };
    const ProgramSummary::MethodEntry& entry = *summary_.find(caller);
    const AbstractActivation& activation =
        activations_.evaluate(caller, {entry.isCalled ? entry.parameters : unknownArguments(caller), start});
    if (!activation.state) {
      for (const Method* callee : calls_.callees(caller)) pass(callee, {});
      return;
    }
    for (const auto& [index, passed] : activation.fieldsAtCalls) {
      if (!activation.state->hasRun(index)) continue;
      const Step& call = activation.state->plan().steps[index];
      for (const Dispatch::Target& target : activations_.dispatch(call, *activation.state).targets)
        pass(target.method, passed);
    }
  }

  std::optional<CallState> stateOf(const Method& entry) const {
    const std::vector<ValueInfo> unknown = unknownArguments(entry);
    const ValueInfo& receiver = summary_.find(entry)->seenReceiver;
    const CallState state = activations_.stateFor({&entry, receiver}, unknown,
                                                  forGood(*starts_[vertices_.at(&entry)], &receiver));
    return state == CallState{unknown, {}} ? std::nullopt : std::optional(state);
  }

  const ProgramSummary& summary_;
  const CallGraph& calls_;
  const Program& program_;
  const SiteView view_;
  Activations activations_;
  const MethodStarts causes_;
  const Method* main_;
  std::vector<const Method*> methods_;
  std::unordered_map<const Method*, Vertex> vertices_;
  std::vector<std::optional<KnownFields>> starts_;  ///< By vertex. Empty while no call has been met.
};

}  // namespace

EntryStates statesAfterSetUp(const ProgramSummary& summary) {
  return SetUpWalk(summary).run();
}

}  // namespace jopt
