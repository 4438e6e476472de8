#include "analysis/values/program/set_up_stores.h"

#include <utility>

#include "analysis/values/program/summary.h"

namespace jopt {
namespace {

/// The field that a branch has seen to differ from its default on this edge, or null. So after
/// `if (!ready) { ...; ready = true; }` the flag is stored either way.
const Field* fieldSeenSet(const Plan& plan, const ssa::Exit& exit, std::size_t edge) {
  const bool differs = exit.opcode == Opcode::if_icmpne || exit.opcode == Opcode::if_acmpne;
  const bool agrees = exit.opcode == Opcode::if_icmpeq || exit.opcode == Opcode::if_acmpeq;
  if (!(edge == 0 ? differs : agrees)) return nullptr;
  const ssa::Function& function = plan.function;
  const ssa::Node& load = function[exit.operands[0]];
  const bool isDefault = function.intConstant(exit.operands[1]) == 0 || function.isNull(exit.operands[1]);
  return isDefault && load.is(Opcode::getstatic) ? plan.steps[plan.slots[exit.operands[0]].step].field
                                                 : nullptr;
}

}  // namespace

SetUpStores::SetUpStores(const ProgramSummary& summary) {
  const CallGraph& calls = summary.calls();
  const MethodStarts starts(calls);
  if (starts.main() == nullptr || !calls.semantics().initialisesEagerly()) return;
  for (const auto& [name, type] : calls.program().classes()) {
    for (const Field& field : type.fields) {
      if (field.isStatic() && !field.flags.has(Flag::Final) && summary.isFollowed(field))
        fields_.emplace(&field, fields_.size());
    }
  }
  if (fields_.empty()) return;
  // Callees come first. In a recursion, one that is not done yet has stored nothing.
  for (const Method* method : calls.methods()) {
    Stores stores{Fields(fields_.size()), {}, ~Fields(fields_.size())};
    const auto& planned = summary.find(*method)->planned;
    if (planned && planned->plan.flow.loops.isReducible()) walk(planned->plan, stores);
    methods_.emplace(method, std::move(stores));
  }
  propagate(calls, starts);
}

/// The set only grows along a path, so back edges add nothing.
void SetUpStores::walk(const Plan& plan, Stores& stores) const {
  const Fields none(fields_.size());
  const auto add = [&](Fields& stored, const Field* field) {
    if (const auto index = fields_.find(field); index != fields_.end()) stored.set(index->second);
  };
  std::vector<Fields> atStart(plan.function.blocks.size(), ~none);
  atStart[ssa::entryBlock] = none;
  std::optional<Fields> onReturn;
  for (const ssa::BlockId id : plan.order) {
    const ssa::Block& block = plan.function.blocks[id];
    Fields stored = atStart[id];
    for (const ssa::Value value : block.body) {
      const Step& step = plan.steps[plan.slots[value].step];
      if (step.opcode == Opcode::putstatic) add(stored, step.field);
      if (step.targets == nullptr || step.targets->methods.empty()) continue;
      Fields byAll = step.targets->complete ? ~none : none;
      for (const Method* callee : step.targets->methods) {
        stores.atCalls.try_emplace(callee, stored).first->second &= stored;
        const auto done = methods_.find(callee);
        byAll &= done == methods_.end() ? none : done->second.onReturn;
      }
      stored |= byAll;
    }
    for (std::size_t i = 0; i < block.exit.edges.size(); ++i) {
      Fields onEdge = block.exit.edges[i].exceptional ? atStart[id] : stored;
      add(onEdge, fieldSeenSet(plan, block.exit, i));
      atStart[block.exit.edges[i].target] &= onEdge;
    }
    if (isReturn(block.exit.opcode)) onReturn = onReturn ? *onReturn & stored : stored;
  }
  stores.onReturn = onReturn.value_or(none);
}

void SetUpStores::propagate(const CallGraph& calls, const MethodStarts& starts) {
  std::unordered_map<const Method*, std::vector<const Method*>> constructors;
  for (auto& [method, stores] : methods_) {
    const bool isBody = starts.isCalledByRuntime(*method) && !starts.startsUnseen(*method);
    if (isBody) constructors[method] = starts.constructorsFor(*method);
    if (starts.startsUnseen(*method) || method == starts.main() || (isBody && constructors[method].empty()))
      stores.before.reset();
  }
  for (bool changed = true; std::exchange(changed, false);) {
    for (auto method = calls.methods().rbegin(); method != calls.methods().rend(); ++method) {
      Fields before = methods_.at(*method).before;
      if (before.none()) continue;
      for (const Method* caller : calls.callers(**method)) {
        const Stores& above = methods_.at(caller);
        const auto atCall = above.atCalls.find(*method);
        if (!starts.isInRuntime(*caller))
          before &= atCall == above.atCalls.end() ? above.before : above.before | atCall->second;
      }
      for (const Method* constructor : constructors[*method]) before &= methods_.at(constructor).before;
      changed |= std::exchange(methods_.at(*method).before, before) != before;
    }
  }
}

bool SetUpStores::precedes(const Field& field, const Method& reader) const {
  const auto index = fields_.find(&field);
  const auto stores = methods_.find(&reader);
  return index != fields_.end() && stores != methods_.end() && stores->second.before[index->second];
}

}  // namespace jopt
