#include "analysis/waiting/contact.h"

#include <algorithm>

#include "analysis/heap/summaries.h"

namespace jopt {
namespace {

constexpr Contact unseenContact{true, true, true, true, true, true, true, true};

/// The runtime reads and writes the heap by computed addresses, and its devices by constant ones.
bool accessesHeap(const Semantics& semantics, const Method& method, InstructionIndex call) {
  return semantics.isRuntimeClass(method.owner) &&
         (call == 0 || !isPush(method.code->instructions[call - 1].opcode));
}

/// A target that cannot be seen passes each test.
bool anyTarget(const CallGraph& calls, const ssa::Function& function, const ssa::Node& call,
               const auto& test) {
  const CallTargets& targets = calls.targets(function.method->owner, call.opcode, call.member());
  return !targets.complete || std::ranges::any_of(targets.methods, test);
}

}  // namespace

Contact& Contact::operator|=(const Contact& other) {
  readsDevice |= other.readsDevice;
  readsShared |= other.readsShared;
  readsVolatile |= other.readsVolatile;
  signals |= other.signals;
  writes |= other.writes;
  throws |= other.throws;
  loops |= other.loops;
  readsHeap |= other.readsHeap;
  runsEntry |= other.runsEntry;
  return *this;
}

Contacts::Contacts(const CallGraph& calls, const Effects& effects)
    : calls_(calls), effects_(effects), fieldUses_(calls, effects) {
  for (const std::vector<const Method*>& component : calls.components()) {
    Contact contact;
    for (const Method* method : component) methods_[method] = contact;
    for (const Method* method : component) {
      contact.runsEntry |= std::ranges::count(calls.usage().entries, method->ref()) != 0;
      for (InstructionIndex at = 0; at < method->code->instructions.size(); ++at)
        contact |= ofInstruction(*method, at);
      for (const ArrayAccess& access : effects.sites().accessesOf(*method))
        contact |= ofElementAccess(access.writes, access.arrays);
    }
    for (const Method* method : component) methods_[method] = contact;
  }
}

Contact Contacts::of(const ssa::Function& function, ssa::Value value) const {
  const ssa::Node& node = function[value];
  if (node.kind != ssa::NodeKind::Operation) return {};
  if (isArrayLoad(node.opcode) || isArrayStore(node.opcode))
    return ofElementAccess(isArrayStore(node.opcode), effects_.sites().of(function, node.operands[0]));
  return ofInstruction(*function.method, node.instruction);
}

/// Without the elements of arrays.
Contact Contacts::ofInstruction(const Method& method, InstructionIndex index) const {
  const Instruction& instruction = method.code->instructions[index];
  const Opcode opcode = instruction.opcode;
  if (isInvoke(opcode)) return ofInvoke(method, index);
  if (opcode == Opcode::invokedynamic) return unseenContact;
  if (!isFieldAccess(opcode)) {
    return {.writes = isBetween(opcode, Opcode::new_, Opcode::anewarray) || opcode == Opcode::multianewarray,
            .throws = opcode == Opcode::athrow,
            .loops = instruction.target <= index};
  }
  const Field* field = effects_.resolveField(instruction.member());
  if (field == nullptr) return unseenContact;
  const bool isDevice = calls_.semantics().isHardwareField(calls_.program(), *field);
  if (isFieldStore(opcode)) return {.signals = isDevice || field->flags.has(Flag::Volatile), .writes = true};
  return {.readsDevice = isDevice,
          .readsShared = effects_.isVolatile(*field),
          .readsVolatile = effects_.changesUnseen(*field),
          .readsHeap = !field->isStatic()};
}

Contact Contacts::ofInvoke(const Method& method, InstructionIndex index) const {
  const Instruction& instruction = method.code->instructions[index];
  if (const std::optional<Intrinsic> intrinsic = calls_.semantics().intrinsic(instruction.member())) {
    if (intrinsic == Intrinsic::Invoke) return unseenContact;
    const bool isOfDevice = !accessesHeap(calls_.semantics(), method, index);
    if (intrinsic == Intrinsic::Read) return {.readsDevice = isOfDevice};
    if (intrinsic == Intrinsic::Write) return {.signals = isOfDevice, .writes = true};
    return {.writes = intrinsic == Intrinsic::Frame};
  }
  const CallTargets& targets = calls_.targets(method.owner, instruction);
  Contact contact = targets.complete ? Contact() : unseenContact;
  for (const Method* target : targets.methods) {
    if (isObjectConstructor(*target)) continue;
    const auto known = methods_.find(target);
    contact |= known == methods_.end() ? unseenContact : known->second;
  }
  return contact;
}

Contact Contacts::ofElementAccess(bool writes, const ArraySet& arrays) const {
  const bool isDevice = effects_.sites().mayBeDevice(arrays);
  if (writes) return {.signals = isDevice, .writes = true};
  return {.readsDevice = isDevice, .readsShared = effects_.isVolatileArray(arrays), .readsHeap = true};
}

bool Contacts::mayChange(const ssa::Function& function, ssa::Value writer, ssa::Value reader) const {
  const ssa::Node& writing = function[writer];
  const ssa::Node& reading = function[reader];
  if (!of(function, writer).writes) return false;
  if (isArrayLoad(reading.opcode))
    return (isInvoke(writing.opcode) || isArrayStore(writing.opcode)) &&
           effects_.mayClobber(function, writer, reader);
  if (isInvoke(reading.opcode)) return effects_.mayClobber(function, writer, reader);
  if (!isFieldAccess(reading.opcode) || isFieldStore(reading.opcode)) return false;
  return mayWrite(function, writer, fieldOf(reading));
}

bool Contacts::mayTouch(const ssa::Function& function, ssa::Value value, const Field* field) const {
  const ssa::Node& node = function[value];
  if (!isInvoke(node.opcode)) return isFieldAccess(node.opcode) && fieldOf(node) == field;
  return anyTarget(calls_, function, node,
                   [&](const Method* target) { return fieldUses_.mayTouch(*target, field); });
}

bool Contacts::mayWrite(const ssa::Function& function, ssa::Value value, const Field* field) const {
  const ssa::Node& node = function[value];
  if (!isInvoke(node.opcode)) return isFieldStore(node.opcode) && fieldOf(node) == field;
  return anyTarget(calls_, function, node,
                   [&](const Method* target) { return fieldUses_.mayWrite(*target, field); });
}

bool Contacts::neverReturns(const ssa::Function& function, ssa::Value value) const {
  const auto mayReturn = [](const Method* target) {
    return !target->code || std::ranges::any_of(target->code->instructions, isReturn, &Instruction::opcode);
  };
  return isInvoke(function[value].opcode) && of(function, value).throws &&
         !anyTarget(calls_, function, function[value], mayReturn);
}

const Field* Contacts::fieldOf(const ssa::Node& node) const {
  return isFieldAccess(node.opcode) ? effects_.resolveField(node.member()) : nullptr;
}

}  // namespace jopt
