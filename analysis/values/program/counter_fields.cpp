#include "analysis/values/program/counter_fields.h"

#include "analysis/heap/summaries.h"
#include "analysis/values/domain/induction.h"

namespace jopt {
namespace {

struct Counter {
  const Field* field;
  ssa::Value object;  ///< noValue for a static field.
};

class CounterPromotion {
 public:
  CounterPromotion(const ssa::BuiltFunction& built, const CallGraph& calls,
                   const std::function<const FieldUses&()>& uses)
      : input_(built.function), flow_(built.flow), calls_(calls), uses_(uses) {}

  std::optional<CountersAsPhis> run(const std::function<bool(const Field&)>& isSteady) && {
    // Outer loops come first, and a counter of one is one of those within.
    std::vector<std::pair<LoopId, const Field*>> promoted;
    for (LoopId loop = 0; loop < flow_.loops.loops().size(); ++loop) {
      for (const Counter& counter : testedIn(loop)) {
        const auto covers = [&](const auto& done) {
          return done.second == counter.field && flow_.loops.contains(done.first, flow_.loops[loop].header);
        };
        if (std::ranges::any_of(promoted, covers) || !isSteady(*counter.field) || !isOwnedBy(loop, counter))
          continue;
        promote(loop, counter);
        promoted.emplace_back(loop, counter.field);
      }
    }
    if (output_) replaceLoads();
    return std::move(output_);
  }

 private:
  const Field* fieldOf(const ssa::Node& node) const {
    return node.kind == ssa::NodeKind::Operation && isFieldAccess(node.opcode)
               ? calls_.program().resolveField(node.member())
               : nullptr;
  }

  static ssa::Value objectOf(const ssa::Node& access) {
    return access.is(Opcode::getfield) || access.is(Opcode::putfield) ? access.operands[0] : ssa::noValue;
  }

  std::vector<Counter> testedIn(LoopId loop) const {
    std::vector<Counter> counters;
    for (const ssa::BlockId block : flow_.loops[loop].vertices) {
      const std::optional<Comparison> test = comparisonOn(input_, input_.blocks[block].exit, 0);
      if (!test) continue;
      for (const ssa::Value operand : {test->left, test->right}) {
        const ssa::Node& load = input_[splitOffset(input_, operand).base];
        // A JVM would narrow what is stored in a byte or a short.
        const Field* field = fieldOf(load);
        if (field != nullptr && (field->descriptor == "I" || field->descriptor == "J"))
          counters.push_back({field, objectOf(load)});
      }
    }
    return counters;
  }

  bool stores(LoopId loop, const Field* field) const {
    return std::ranges::any_of(flow_.loops[loop].vertices, [&](ssa::BlockId block) {
      return std::ranges::any_of(input_.blocks[block].body, [&](ssa::Value value) {
        return isFieldStore(input_[value].opcode) && fieldOf(input_[value]) == field;
      });
    });
  }

  /// Whether the loop changes the counter, and only by its own stores to one object.
  bool isOwnedBy(LoopId loop, const Counter& counter) const {
    if (!stores(loop, counter.field)) return false;
    for (const ssa::BlockId from : flow_.graph.predecessors(flow_.loops[loop].header)) {
      if (!flow_.loops.contains(loop, from) && input_.blocks[from].exit.hasHandlers()) return false;
    }
    const Symbol owner = input_.method->owner;
    const auto interferes = [&](ssa::Value value) {
      const ssa::Node& node = input_[value];
      if (value == counter.object || (fieldOf(node) == counter.field && objectOf(node) != counter.object))
        return true;
      if (node.kind != ssa::NodeKind::Operation) return false;
      return runsUnseenCode(calls_, owner, node.opcode, node.symbolic) ||
             (isInvoke(node.opcode) &&
              std::ranges::any_of(
                  calls_.targets(owner, node.opcode, node.member()).methods,
                  [&](const Method* callee) { return uses_().mayWrite(*callee, counter.field); }));
    };
    return std::ranges::none_of(flow_.loops[loop].vertices, [&](ssa::BlockId block) {
      return std::ranges::any_of(input_.blocks[block].phis, interferes) ||
             std::ranges::any_of(input_.blocks[block].body, interferes);
    });
  }

  void promote(LoopId loop, const Counter& counter) {
    if (!output_) output_.emplace(CountersAsPhis{input_, {}});
    ssa::Function& function = output_->function;
    const Type type = counter.field->descriptor == "I" ? Type::Int : Type::Long;
    // What the counter is after each block, and before its last node, which is where a handler finds it.
    std::map<ssa::BlockId, std::pair<ssa::Value, ssa::Value>> atEnd;
    for (const ssa::BlockId from : flow_.graph.predecessors(flow_.loops[loop].header)) {
      if (flow_.loops.contains(loop, from) || atEnd.contains(from)) continue;
      ssa::Node load{.opcode = Opcode::getstatic, .type = type, .symbolic = counter.field->ref()};
      if (counter.object != ssa::noValue) load.operands = {counter.object};
      const ssa::Value start = function.add(std::move(load));
      function.blocks[from].body.push_back(start);
      atEnd[from] = {start, start};
    }
    const auto forEachInput = [&](ssa::BlockId block, const auto& visit) {
      for (const auto& [from, values] : atEnd) {
        for (ssa::Edge& edge : function.blocks[from].exit.edges) {
          if (edge.target == block) visit(edge, edge.exceptional ? values.second : values.first);
        }
      }
    };

    std::vector<ssa::BlockId> merges;
    for (const ssa::BlockId block : flow_.order) {
      if (!flow_.loops.contains(loop, block)) continue;
      const LoopId headed = flow_.loops.loopHeadedBy(block);
      bool varies = headed != noLoop && stores(headed, counter.field);
      ssa::Value current = ssa::noValue;
      forEachInput(block, [&](const ssa::Edge&, ssa::Value input) {
        varies |= current != ssa::noValue && current != input;
        current = input;
      });
      if (varies) current = function.addPhi(merges.emplace_back(block), type);
      ssa::Value beforeLast = current;
      for (const ssa::Value value : input_.blocks[block].body) {
        const ssa::Node& node = input_[value];
        beforeLast = current;
        if (fieldOf(node) != counter.field) continue;
        if (isFieldStore(node.opcode)) {
          current = node.operands.back();
        } else {
          output_->loaded[value] = current;
        }
      }
      atEnd[block] = {current, input_.blocks[block].exit.opcode == Opcode::athrow ? current : beforeLast};
    }
    for (const ssa::BlockId block : merges)
      forEachInput(block, [](ssa::Edge& edge, ssa::Value input) { edge.arguments.push_back(input); });
  }

  void replaceLoads() {
    std::map<ssa::Value, ssa::Value>& loaded = output_->loaded;
    const auto replace = [&](ssa::Value& use) {
      while (loaded.contains(use)) use = loaded.at(use);
    };
    for (auto& [load, value] : loaded) replace(value);
    for (const ssa::BlockId block : flow_.order) ssa::forEachUse(output_->function, block, replace);
  }

  const ssa::Function& input_;
  const ssa::ControlFlow& flow_;
  const CallGraph& calls_;
  const std::function<const FieldUses&()>& uses_;
  std::optional<CountersAsPhis> output_;
};

}  // namespace

std::optional<CountersAsPhis> withCountersAsPhis(const ssa::BuiltFunction& built, const CallGraph& calls,
                                                 const std::function<const FieldUses&()>& uses,
                                                 const std::function<bool(const Field&)>& isSteady) {
  if (!built.flow.loops.isReducible()) return std::nullopt;
  return CounterPromotion(built, calls, uses).run(isSteady);
}

}  // namespace jopt
