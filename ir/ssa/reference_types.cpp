#include "ir/ssa/reference_types.h"

#include <algorithm>
#include <utility>

#include "classfile/model/descriptor.h"

namespace jopt::ssa {
namespace {

Symbol throwableName() {
  static const Symbol name("java/lang/Throwable");
  return name;
}

FrameType typeOfConstant(const Constant& constant) {
  static const Symbol string("java/lang/String");
  static const Symbol type("java/lang/Class");
  static const Symbol methodType("java/lang/invoke/MethodType");
  static const Symbol methodHandle("java/lang/invoke/MethodHandle");
  if (std::holds_alternative<NullConstant>(constant)) return {FrameType::Kind::Null};
  if (std::holds_alternative<StringConstant>(constant)) return FrameType::object(string);
  if (std::holds_alternative<ClassConstant>(constant)) return FrameType::object(type);
  if (const auto* dynamic = std::get_if<Shared<DynamicRef>>(&constant))
    return FrameType::ofDescriptor((*dynamic)->descriptor);
  return FrameType::object(std::holds_alternative<MethodTypeConstant>(constant) ? methodType : methodHandle);
}

}  // namespace

ReferenceTypes::ReferenceTypes(const Function& function, const ControlFlow& flow, const Program& program,
                               Symbol receiver)
    : function_(function),
      flow_(flow),
      program_(program),
      types_(function.nodes.size(), {FrameType::Kind::Null}) {
  const auto define = [&](Value value) {
    if (function[value].type == Type::Reference && function[value].kind != NodeKind::Caught)
      types_[value] = ofDefinition(function[value]);
  };
  for (const auto& [hash, constant] : function.constantIndex) define(constant);
  std::ranges::for_each(function.parameters, define);
  if (!receiver.empty()) types_[function.parameters.front()] = FrameType::object(receiver);
  for (bool changed = true; std::exchange(changed, false);) {
    for (const BlockId id : flow.order) {
      std::ranges::for_each(function.blocks[id].body, define);
      for (const Edge& edge : function.blocks[id].exit.edges) changed |= mergeIntoTarget(edge);
    }
  }
}

FrameType ReferenceTypes::ofDefinition(const Node& node) const {
  if (node.kind == NodeKind::Parameter) {
    const Method& method = *function_.method;
    const int position = node.immediate - (method.isStatic() ? 0 : 1);
    return position < 0 ? FrameType::object(method.owner)
                        : FrameType::ofDescriptor(signatureOf(method.descriptor).parameters[position]);
  }
  if (const auto* constant = std::get_if<Constant>(&node.symbolic)) return typeOfConstant(*constant);
  if (isFieldAccess(node.opcode)) return FrameType::ofDescriptor(node.member().descriptor);
  if (isInvoke(node.opcode)) return FrameType::ofDescriptor(signatureOf(node.member().descriptor).result);
  switch (node.opcode) {
    case Opcode::invokedynamic:
      return FrameType::ofDescriptor(
          signatureOf(std::get<Shared<DynamicRef>>(node.symbolic)->descriptor).result);
    case Opcode::newarray: return FrameType::object(primitiveArrayClass(node.immediate));
    case Opcode::anewarray: return FrameType::object(arrayClassOf(node.className()));
    case Opcode::aaload: {
      const Symbol array = classOf(node.operands[0]);
      if (array.empty()) return types_[node.operands[0]];
      const Symbol element = isArrayClass(array) ? elementClassOf(array) : Symbol();
      return FrameType::object(element.empty() ? objectClassName() : element);
    }
    default: return FrameType::object(node.className());
  }
}

/// Says whether a phi of the target has changed.
bool ReferenceTypes::mergeIntoTarget(const Edge& edge) {
  const Block& target = function_.blocks[edge.target];
  if (edge.exceptional)
    types_[target.body.front()] =
        FrameType::object(edge.catchType.empty() ? throwableName() : edge.catchType);
  bool changed = false;
  for (std::size_t i = 0; i < target.phis.size(); ++i) {
    FrameType& known = types_[target.phis[i]];
    const FrameType merged = mergeTypes(program_, known, types_[edge.arguments[i]]);
    changed |= std::exchange(known, merged) != merged;
  }
  return changed;
}

Symbol ReferenceTypes::classOf(Value value) const {
  return types_[value].kind == FrameType::Kind::Object ? types_[value].name : Symbol();
}

bool ReferenceTypes::fits(Value value, Symbol wanted) const {
  if (types_[value].kind == FrameType::Kind::Null) return true;
  return !classOf(value).empty() && isAssignable(program_, classOf(value), wanted) == Assignable::Yes;
}

bool ReferenceTypes::fitsDescriptor(Value value, Symbol descriptor) const {
  return function_[value].type != Type::Reference || fits(value, classOfDescriptor(descriptor));
}

bool ReferenceTypes::fitsOperands(const Node& node) const {
  const auto* member = std::get_if<MemberRef>(&node.symbolic);
  if (member == nullptr || node.operands.empty()) return true;
  const bool hasObject = !node.is(Opcode::invokestatic) && !node.is(Opcode::putstatic);
  if (hasObject && !fits(node.operands.front(), member->owner)) return false;
  if (isFieldAccess(node.opcode))
    return node.is(Opcode::getfield) || fitsDescriptor(node.operands.back(), member->descriptor);
  return std::equal(node.operands.begin() + (hasObject ? 1 : 0), node.operands.end(),
                    signatureOf(member->descriptor).parameters.begin(),
                    [&](Value operand, Symbol parameter) { return fitsDescriptor(operand, parameter); });
}

bool ReferenceTypes::fitsAllUses() const {
  return std::ranges::all_of(flow_.order, [&](BlockId id) {
    const Block& block = function_.blocks[id];
    const Exit& exit = block.exit;
    if (exit.opcode == Opcode::athrow && !fits(exit.operands[0], throwableName())) return false;
    if (exit.opcode == Opcode::areturn &&
        !fitsDescriptor(exit.operands[0], signatureOf(function_.method->descriptor).result))
      return false;
    return std::ranges::all_of(block.body, [&](Value value) { return fitsOperands(function_[value]); });
  });
}

}  // namespace jopt::ssa
