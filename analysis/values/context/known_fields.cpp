#include "analysis/values/context/known_fields.h"

#include <utility>

namespace jopt {

const KnownFields::Fact* KnownFields::find(ssa::Value object, const Field* field) const {
  const auto found = std::ranges::find_if(
      facts_, [&](const Fact& fact) { return fact.object == object && fact.field == field; });
  return found == facts_.end() ? nullptr : &*found;
}

void KnownFields::learn(const Fact& fact) {
  constexpr std::size_t mostFacts = 24;
  forgetIf([&](const Fact& old) { return old.object == fact.object && old.field == fact.field; });
  if (facts_.size() == mostFacts) facts_.erase(facts_.begin());
  facts_.push_back(fact);
}

void KnownFields::store(const Fact& fact) {
  for (Fact& other : facts_) {
    if (other.field == fact.field) other = {other.object, other.field, join(other.value, fact.value)};
  }
  learn(fact);
}

void KnownFields::narrow(ssa::Value copy, const ValueInfo& value) {
  for (Fact& fact : facts_) {
    if (fact.copy != copy) continue;
    if (const ValueInfo both = meet(fact.value, value); !both.isNone()) fact.value = both;
  }
}

void KnownFields::mergeWith(const KnownFields& other) {
  forgetIf([&](const Fact& fact) { return other.find(fact.object, fact.field) == nullptr; });
  for (Fact& fact : facts_) {
    const Fact& theirs = *other.find(fact.object, fact.field);
    fact.value = join(fact.value, theirs.value);
    if (fact.copy != theirs.copy) fact.copy = ssa::noValue;
  }
}

void mergeInto(std::optional<KnownFields>& merged, const KnownFields& path) {
  if (merged) {
    merged->mergeWith(path);
  } else {
    merged = path;
  }
}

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

bool FieldUses::has(const Method& method, const Field* field, unsigned bit) const {
  const auto uses = methods_.find(&method);
  if (uses == methods_.end()) return !isObjectConstructor(method);
  const auto index = fields_.find(field);
  return uses->second.isUnknown || index == fields_.end() || uses->second.bits[2 * index->second + bit];
}

}  // namespace jopt
