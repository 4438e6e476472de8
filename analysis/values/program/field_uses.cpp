#include "analysis/values/program/field_uses.h"

#include <utility>

namespace jopt {

bool runsUnseenCode(const CallGraph& calls, Symbol inClass, Opcode opcode, const Symbolic& symbolic) {
  if (!isInvoke(opcode)) return opcode == Opcode::invokedynamic;
  const auto& member = std::get<MemberRef>(symbolic);
  if (const auto intrinsic = calls.semantics().intrinsic(member)) return intrinsic == Intrinsic::Invoke;
  const CallTargets& targets = calls.targets(inClass, opcode, member);
  return !targets.complete || std::ranges::any_of(targets.methods, [](const Method* target) {
    return !target->code && !isObjectConstructor(*target);
  });
}

FieldUses::FieldUses(const CallGraph& calls, const Effects& effects) {
  for (const Method* method : calls.methods()) methods_.emplace(method, ownUses(calls, effects, *method));
  for (const Method* method : calls.methods()) methods_.at(method).bits.resize(2 * fields_.size());
  writesOfApplication_.resize(2 * fields_.size());
  for (const auto& [field, index] : fields_)
    writesOfApplication_[2 * index + 1] =
        field != nullptr && !calls.semantics().isInRuntimePackage(field->owner);
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Method* method : calls.methods()) {
      Uses& uses = methods_.at(method);
      for (const Method* callee : calls.callees(*method)) {
        const Uses& inner = methods_.at(callee);
        changed = changed || !inner.bits.is_subset_of(uses.bits) || (inner.isUnknown && !uses.isUnknown);
        uses.bits |= inner.bits;
        uses.isUnknown = uses.isUnknown || inner.isUnknown;
      }
    }
  }
}

FieldUses::Uses FieldUses::ownUses(const CallGraph& calls, const Effects& effects, const Method& method) {
  Uses uses;
  if (!method.code) return uses;
  for (const Instruction& instruction : method.code->instructions) {
    uses.isUnknown =
        uses.isUnknown || runsUnseenCode(calls, method.owner, instruction.opcode, instruction.symbolic);
    if (!isFieldAccess(instruction.opcode)) continue;
    const std::size_t bit =
        2 * fields_.try_emplace(effects.resolveField(instruction.member()), fields_.size()).first->second;
    if (uses.bits.size() <= bit) uses.bits.resize(bit + 2);
    uses.bits.set(bit);
    if (instruction.opcode == Opcode::putfield || instruction.opcode == Opcode::putstatic)
      uses.bits.set(bit + 1);
  }
  return uses;
}

bool FieldUses::mayChangeApplication(const Method& method) const {
  const auto uses = methods_.find(&method);
  return uses != methods_.end() && uses->second.bits.intersects(writesOfApplication_);
}

bool FieldUses::isUnknown(const Method& method) const {
  const auto uses = methods_.find(&method);
  return uses == methods_.end() ? !isObjectConstructor(method) : uses->second.isUnknown;
}

bool FieldUses::has(const Method& method, const Field* field, unsigned bit) const {
  if (isUnknown(method)) return true;
  const auto uses = methods_.find(&method);
  const auto index = fields_.find(field);
  return uses != methods_.end() && index != fields_.end() && uses->second.bits[2 * index->second + bit];
}

}  // namespace jopt
