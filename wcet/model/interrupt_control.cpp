#include "wcet/model/interrupt_control.h"

#include "targets/description/description.h"
#include "targets/device_registers.h"

namespace jopt {
namespace {

struct DeviceStore {
  Range address = Range::none();
  Range value;
};

DeviceStore storeAt(const RouteBuilder& builder, const MethodShape& shape, ContextId context,
                    InstructionIndex index) {
  const Instruction& instruction = shape.instruction(index);
  const auto operand = [&](unsigned position) {
    return builder.contexts().operand(context, index, position).range;
  };
  if (shape.opcode(index) == jop::write || shape.opcode(index) == jop::writeMemory) {
    // The runtime calculates addresses only in the heap.
    const Symbol author = instruction.origin.known() ? instruction.origin.method().owner : shape.method.owner;
    if (!operand(1).constant() && builder.timed().calls().semantics().isRuntimeClass(author)) return {};
    return {operand(1), operand(0)};
  }
  const Symbol deviceClass = builder.timed().target().description().threads->deviceClass;
  if (instruction.opcode != Opcode::putfield || instruction.member().owner != deviceClass) return {};
  const Class* type = builder.timed().program().findClass(deviceClass);
  if (type == nullptr) return {};
  std::int64_t address = device::firstAddress;
  for (const Field& field : type->fields) {
    if (field.name == instruction.member().name) break;
    address += field.isStatic() ? 0 : 1;
  }
  return {Range::exactly(address), operand(1)};
}

}  // namespace

InterruptControl interruptControlAt(const RouteBuilder& builder, const MethodShape& shape, ContextId context,
                                    InstructionIndex index) {
  if (!builder.timed().target().description().threads) return {};
  const DeviceStore store = storeAt(builder, shape, context, index);
  const auto mayBe = [&](device::Register place) {
    return store.address.contains(device::firstAddress + static_cast<std::int64_t>(place));
  };
  const bool isSure = store.address.constant().has_value();
  const bool setsBit = (store.value.constant().value_or(0) & 1) != 0;
  return {.disables = mayBe(device::InterruptEnable) && !setsBit,
          .enables = mayBe(device::InterruptEnable) && setsBit && isSure,
          .masksTimer = mayBe(device::InterruptMask) && !setsBit,
          .unmasksTimer = mayBe(device::InterruptMask) && setsBit && isSure,
          .yields = mayBe(device::SoftwareInterrupt) && store.value.contains(0)};
}

}  // namespace jopt
