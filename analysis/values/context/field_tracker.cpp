#include "analysis/values/context/field_tracker.h"

#include "analysis/heap/summaries.h"
#include "analysis/values/domain/strings.h"
#include "classfile/model/descriptor.h"

namespace jopt {

ValueInfo within(const ValueInfo& general, const ValueInfo& special) {
  const ValueInfo both = meet(general, special);
  return both.isNone() ? special : both;
}

FieldTracker::FieldTracker(const Activations& activations, const AbstractActivation& activation)
    : activations_(activations),
      summary_(activations.summary()),
      view_(summary_),
      state_(*activation.state),
      function_(state_.plan().function),
      loaded_(activation.code.planned->loaded) {}

ssa::Value FieldTracker::firstNameOf(ssa::Value object) const {
  const auto found = firstNames_.find(object);
  return found == firstNames_.end() ? object : found->second;
}

void FieldTracker::identify(ssa::Value value, ssa::Value other) {
  firstNames_[value] = other == ssa::noValue ? value : firstNameOf(other);
}

ssa::Value FieldTracker::objectOf(const Step& access) const {
  return access.field->isStatic() ? ssa::noValue : firstNameOf(function_[access.node].operands[0]);
}

bool FieldTracker::isImmutable(const Field& field) const {
  return holdsCharacters(summary_.calls().program(), field);
}

ValueInfo FieldTracker::weakened(const Fact& fact) const {
  return join(fact.value, view_.storedIn(*fact.field, valueOf(fact.object), *function_.method));
}

ValueInfo FieldTracker::load(const Step& step, const ValueInfo& general) {
  const ssa::Value object = objectOf(step);
  const Fact* known = fields.find(object, step.field);
  const bool isShared = known != nullptr && summary_.effects().isVolatile(*step.field) &&
                        !isImmutable(*step.field) && !view_.isConfined(valueOf(object));
  Fact read{object, step.field, general, step.node};
  if (known != nullptr) read.value = within(general, isShared ? weakened(*known) : known->value);
  if (const auto counter = loaded_.find(step.node); counter != loaded_.end()) {
    read.copy = counter->second;
    read.value = within(read.value, state_[read.copy]);
  }
  if (function_[step.node].type == Type::Reference)
    identify(step.node, known == nullptr || isShared ? ssa::noValue : known->copy);
  fields.learn(read);
  return read.value;
}

void FieldTracker::store(const Step& step) {
  const ssa::Value object = objectOf(step);
  const Symbol descriptor = step.field->descriptor;
  const ValueInfo stored = storedAs(state_[state_.plan().operandsOf(step).back()], descriptor);
  for (Fact& other : fields.facts()) {
    if (other.field == step.field && valueOf(other.object).mayAlias(valueOf(object)))
      other = {other.object, other.field, join(other.value, stored)};
  }
  const bool isCopy = descriptor == "I" || typeOfDescriptor(descriptor) != Type::Int;
  fields.learn({object, step.field, stored, isCopy ? function_[step.node].operands.back() : ssa::noValue});
}

void FieldTracker::allocate(const Step& step) {
  const Program& program = summary_.calls().program();
  for (const Class* type = program.findClass(function_[step.node].className()); type != nullptr;
       type = program.superclassOf(*type)) {
    for (const Field& field : type->fields) {
      if (!field.isStatic() && summary_.isFollowed(field) && !isImmutable(field))
        fields.learn({step.node, &field, ValueInfo::zero(typeOfDescriptor(field.descriptor))});
    }
  }
}

bool FieldTracker::isWithinReach(const Fact& fact, const Step& call) const {
  const ValueInfo object = valueOf(fact.object);
  return !view_.isConfined(object) ||
         std::ranges::any_of(function_[call.node].operands, [&](ssa::Value operand) {
           return function_[operand].type == Type::Reference && state_[operand].mayAlias(object);
         });
}

void FieldTracker::weaken(KnownFields& known, const Step& step) const {
  const auto weakenIf = [&](const auto& mayChange) {
    for (Fact& fact : known.facts()) {
      if (mayChange(fact) && !isImmutable(*fact.field)) fact = {fact.object, fact.field, weakened(fact)};
    }
  };
  if (known.facts().empty()) return;
  const ssa::Node& node = function_[step.node];
  if (isFieldStore(step.opcode)) {
    weakenIf([&](const Fact& fact) {
      return fact.field == step.field && valueOf(fact.object).mayAlias(valueOf(objectOf(step)));
    });
  } else if (step.targets != nullptr) {
    const Dispatch dispatch = activations_.dispatch(step, state_);
    weakenIf([&](const Fact& fact) {
      const auto writes = [&](const Dispatch::Target& target) {
        return summary_.fieldUses().mayWrite(*target.method, fact.field);
      };
      return (!dispatch.isComplete || std::ranges::any_of(dispatch.targets, writes)) &&
             isWithinReach(fact, step);
    });
  } else if (runsUnseenCode(summary_.calls(), function_.method->owner, node.opcode, node.symbolic)) {
    weakenIf([](const Fact&) { return true; });
  }
}

KnownFields FieldTracker::passedBy(const Step& call) const {
  const ssa::Values& operands = function_[call.node].operands;
  KnownFields passed;
  for (const Fact& fact : fields.facts()) {
    const auto operand =
        std::ranges::find(operands, fact.object, [&](ssa::Value each) { return firstNameOf(each); });
    if (fact.object == ssa::noValue) passed.learn({fact.object, fact.field, fact.value});
    if (operand != operands.end())
      passed.learn({static_cast<ssa::Value>(operand - operands.begin()), fact.field, fact.value});
  }
  return passed;
}

std::optional<unsigned> FieldTracker::parameterThatIs(ssa::Value value) const {
  if (value == ssa::noValue) return std::nullopt;
  const ssa::Node& node = function_[firstNameOf(value)];
  return node.kind == ssa::NodeKind::Parameter ? std::optional<unsigned>(node.immediate) : std::nullopt;
}

KnownFields FieldTracker::visibleAfterReturn(ssa::Value returned) const {
  KnownFields visible;
  for (const Fact& fact : fields.facts()) {
    if (fact.object == ssa::noValue) {
      visible.learn({fact.object, fact.field, fact.value});
    } else if (const std::optional<unsigned> position = parameterThatIs(fact.object)) {
      visible.learn({*position, fact.field, fact.value});
    } else if (fact.object == firstNameOf(returned)) {
      visible.learn({KnownFields::resultObject, fact.field, fact.value});
    }
  }
  return visible;
}

void FieldTracker::comeBackFrom(const Step& call, const KnownFields& returned,
                                std::optional<unsigned> parameter) {
  const ssa::Node& node = function_[call.node];
  if (parameter && node.type == Type::Reference) identify(call.node, node.operands[*parameter]);
  for (Fact fact : returned.facts()) {
    if (fact.object != ssa::noValue)
      fact.object =
          firstNameOf(fact.object == KnownFields::resultObject ? call.node : node.operands[fact.object]);
    if (const Fact* known = fields.find(fact.object, fact.field))
      fact = {fact.object, fact.field, within(known->value, fact.value), known->copy};
    fields.learn(fact);
  }
}

}  // namespace jopt
