#include "prepare/mend/fault_cause.h"

#include <algorithm>

#include "analysis/calls/caught_faults.h"
#include "prepare/mend/application_code.h"
#include "targets/description/description.h"
#include "targets/device_registers.h"

namespace jopt {
namespace {

bool readsCause(const Instruction& address, const Instruction& call, const Semantics& semantics) {
  constexpr auto causeAddress = static_cast<std::int32_t>(device::firstAddress + device::FaultCode);
  return isPush(address.opcode) && address.constant() == Constant(causeAddress) &&
         call.opcode == Opcode::invokestatic && call.member().descriptor == "(I)I" &&
         semantics.intrinsic(call.member());
}

/// `cause & ~((cause & 7) + 7 & 8)`: the sum has the bit of the division if any of the low bits is set.
CodeRewriter::Sequence withoutStaleBit() {
  using enum Opcode;
  return {{dup},  Instruction::push(7),
          {iand}, Instruction::push(7),
          {iadd}, Instruction::push(8),
          {iand}, Instruction::push(-1),
          {ixor}, {iand}};
}

}  // namespace

bool clearStaleCauses(const CallGraph& calls, const Target& target, Patches& patches) {
  const auto catchesDivision = [&](const Method* method) {
    return !calls.semantics().isRuntimeClass(method->owner) &&
           (faultsCaughtIn(*method->code) & fault::divisor) != 0;
  };
  const Class* owner = calls.program().findClass(target.description().image->faultClass);
  if (owner == nullptr || std::ranges::none_of(codeRunByApplication(calls), catchesDivision)) return false;

  bool isMended = false;
  for (const Method& method : owner->methods) {
    if (!method.code) continue;
    const std::vector<Instruction>& code = method.code->instructions;
    CodeRewriter rewriter(*method.code);
    for (InstructionIndex at = 1; at < code.size(); ++at) {
      if (readsCause(code[at - 1], code[at], calls.semantics())) rewriter.insertAfter(at, withoutStaleBit());
    }
    if (!rewriter.hasEdits()) continue;
    patches.replaceCode(method, rewriter);
    isMended = true;
  }
  return isMended;
}

}  // namespace jopt
