#include "analysis/initialisation/initialiser_effects.h"

#include <algorithm>

#include "classfile/model/descriptor.h"
#include "ir/ssa/builder.h"

namespace jopt {
namespace {

std::optional<std::int32_t> lengthIfNewArray(const ssa::Function& function, ssa::Value value) {
  const ssa::Node& node = function[value];
  if (!node.is(Opcode::newarray) && !node.is(Opcode::anewarray)) return std::nullopt;
  return function.intConstant(node.operands[0]);
}

bool isSafeElementStore(const ssa::Function& function, const ssa::Node& store) {
  const std::int32_t index = function.intConstant(store.operands[1]).value_or(-1);
  if (index < 0 || index >= lengthIfNewArray(function, store.operands[0]).value_or(0)) return false;
  if (!store.is(Opcode::aastore) || function.isNull(store.operands[2])) return true;
  const Symbol elementClass = function[store.operands[0]].className();
  const ssa::Node& element = function[store.operands[2]];
  if (element.is(Opcode::newarray)) return primitiveArrayClass(element.immediate) == elementClass;
  return element.kind == ssa::NodeKind::Constant && elementClass == "java/lang/String";
}

bool staysInItsClass(const Program& program, const ssa::Function& function, ssa::Value value) {
  const ssa::Node& node = function[value];
  if (node.is(Opcode::putstatic)) {
    const Field* field = program.resolveField(node.member());
    return field && field->owner == function.method->owner;
  }
  if (node.is(Opcode::anewarray)) {
    const Symbol element = classInDescriptor(descriptorOfClass(node.className()));
    if (!element.empty() && !program.hasWholeHierarchy(element)) return false;
  }
  return isArrayStore(node.opcode) ? isSafeElementStore(function, node)
                                   : lengthIfNewArray(function, value).value_or(-1) >= 0;
}

/// Looks through a class initialiser and all that it calls.
class ConfinementCheck {
 public:
  ConfinementCheck(const CallGraph& calls, const Method& initialiser)
      : calls_(calls), owner_(initialiser.owner), methods_{&initialiser} {}

  bool holds() {
    for (std::size_t next = 0; next < methods_.size();) {
      const Method& method = *methods_[next++];
      if (isObjectConstructor(method)) continue;
      if (!method.code) return false;
      for (const Instruction& instruction : method.code->instructions) {
        if (!allows(method, instruction)) return false;
      }
    }
    // If it can get at no older object, it can change none.
    return !(readsOtherObjects_ && actsOnObjects_);
  }

 private:
  bool allows(const Method& method, const Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    // Reading an element may act on a device.
    actsOnObjects_ |= opcode == Opcode::putfield || isArrayStore(opcode) || opcode == Opcode::iaload;
    if (isFieldAccess(opcode))
      return allowsField(opcode, calls_.program().resolveField(instruction.member()));
    if (!isInvoke(opcode)) return opcode != Opcode::athrow && opcode != Opcode::invokedynamic;
    if (const auto intrinsic = calls_.semantics().intrinsic(instruction.member())) {
      readsOtherObjects_ |=
          typeOfDescriptor(signatureOf(instruction.member().descriptor).result) == Type::Reference;
      return intrinsic == Intrinsic::Pure || intrinsic == Intrinsic::Reinterpret;
    }
    const CallTargets& targets = calls_.targets(method.owner, instruction);
    for (const Method* target : targets.methods) {
      if (std::ranges::count(methods_, target) == 0) methods_.push_back(target);
    }
    return targets.complete;
  }

  bool allowsField(Opcode access, const Field* field) {
    if (!field || calls_.semantics().isHardwareField(calls_.program(), *field)) return false;
    if (!field->isStatic() || field->owner == owner_) return true;
    readsOtherObjects_ |= typeOfDescriptor(field->descriptor) == Type::Reference;
    return access == Opcode::getstatic;
  }

  const CallGraph& calls_;
  Symbol owner_;
  std::vector<const Method*> methods_;
  bool readsOtherObjects_ = false;
  bool actsOnObjects_ = false;
};

}  // namespace

bool isConfined(const CallGraph& calls, const Method& initialiser) {
  return ConfinementCheck(calls, initialiser).holds();
}

bool isSelfContained(const Program& program, const Method& initialiser) {
  const auto callsOrBranches = [](const Instruction& instruction) {
    return isInvoke(instruction.opcode) || instruction.target != noInstruction;
  };
  if (!initialiser.code || std::ranges::any_of(initialiser.code->instructions, callsOrBranches)) return false;
  const std::optional<ssa::Function> function = ssa::build(initialiser, *initialiser.code);
  if (!function || function->blocks.size() != 1 || function->blocks[0].exit.opcode != Opcode::return_)
    return false;
  return std::ranges::all_of(function->blocks[0].body,
                             [&](ssa::Value value) { return staysInItsClass(program, *function, value); });
}

}  // namespace jopt
