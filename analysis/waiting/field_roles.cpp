#include "analysis/waiting/field_roles.h"

#include <optional>
#include <unordered_set>
#include <utility>

#include "analysis/heap/summaries.h"
#include "analysis/waiting/updates.h"

namespace jopt {

FieldRoles::FieldRoles(const CallGraph& calls, const Contacts& contacts)
    : calls_(calls), contacts_(contacts) {
  for (const Method* method : calls.methods()) {
    if (const auto built = calls.functions()->of(*method))
      addUses(LoopValues(built->function, built->flow, noLoop));
  }
  std::erase_if(counters_,
                [&](const Field* field) { return !uses_[field].isTested || uses_[field].isIndex; });
}

bool FieldRoles::isDummy(const Field& field) const {
  return !useOf(field).isRead && !calls_.semantics().isHardwareField(calls_.program(), field);
}

bool FieldRoles::isToggle(const Field& field) const {
  return field.descriptor == "Z" || useOf(field).onlyFlips;
}

FieldRoles::Use FieldRoles::useOf(const Field& field) const {
  const auto found = uses_.find(&field);
  return found == uses_.end() ? Use() : found->second;
}

void FieldRoles::addUses(const LoopValues& code) {
  ssa::Values read;
  ssa::Values tested;
  ssa::Values indices;
  for (const ssa::BlockId block : code.blocks()) {
    const ssa::Values& operands = code.function.blocks[block].exit.operands;
    tested.insert(tested.end(), operands.begin(), operands.end());
  }
  for (const ssa::Value value : code.operations()) {
    const ssa::Node& node = code.function[value];
    const Field* stored = isFieldStore(node.opcode) ? contacts_.fieldOf(node) : nullptr;
    if (stored != nullptr) {
      const Update update = updateBy(code, node);
      Use& use = uses_[stored];
      use.onlyFlips = use.onlyFlips && update == Update::Flip;
      if (update >= Update::Sum && !std::exchange(use.isStepped, true)) counters_.push_back(stored);
      addSources(code, node.operands, &Use::isRead, stored);
    } else if (!calculates(node)) {
      ssa::Values& users = isInvoke(node.opcode) ? tested : read;
      users.insert(users.end(), node.operands.begin(), node.operands.end());
      if (isArrayLoad(node.opcode) || isArrayStore(node.opcode)) indices.push_back(node.operands[1]);
    }
  }
  read.insert(read.end(), tested.begin(), tested.end());
  addSources(code, read, &Use::isRead);
  addSources(code, tested, &Use::isTested);
  addSources(code, indices, &Use::isIndex);
}

/// Gives the role to the fields that the values are calculated from.
void FieldRoles::addSources(const LoopValues& code, const ssa::Values& values, bool Use::* role,
                            const Field* except) {
  std::unordered_set<ssa::Value> met;
  for (ssa::Values pending = values; !pending.empty();) {
    const ssa::Value value = pending.back();
    pending.pop_back();
    if (!met.insert(value).second) continue;
    const ssa::Node& node = code.function[value];
    if (const Field* field = contacts_.fieldOf(node); field != nullptr && field != except)
      uses_[field].*role = true;
    if (node.kind != ssa::NodeKind::Phi && !calculates(node)) continue;
    const ssa::Values sources = calculates(node) ? node.operands : code.argumentsOf(value);
    pending.insert(pending.end(), sources.begin(), sources.end());
  }
}

}  // namespace jopt
