#include "analysis/cache/analyses.h"

#include "analysis/heap/site_tables.h"
#include "analysis/values/function_values.h"

namespace jopt {
namespace {

bool storesByAddress(const Semantics& semantics, const Instruction& instruction) {
  return instruction.opcode == Opcode::invokestatic && instruction.member().descriptor == "(II)V" &&
         semantics.intrinsic(instruction.member()) == Intrinsic::Write;
}

bool computesAddresses(const Program& program, const Semantics& semantics) {
  const auto isComputed = [&](const Instruction& address, const Instruction& next) {
    return !isPush(address.opcode) && storesByAddress(semantics, next);
  };
  return std::ranges::any_of(program.classes(), [&](const auto& entry) {
    return !semantics.isRuntimeClass(entry.first) &&
           std::ranges::any_of(entry.second.methods, [&](const Method& method) {
             return method.code && std::ranges::adjacent_find(method.code->instructions, isComputed) !=
                                       method.code->instructions.end();
           });
  });
}

bool addressesOnlyDevices(const Analyses& analyses, const Method& method) {
  // Below these, the bits that choose a device are no longer set.
  constexpr std::int64_t lowestDevice = -(1 << 21);
  const Semantics& semantics = analyses.calls.semantics();
  const auto stores = [&](const Instruction& instruction) { return storesByAddress(semantics, instruction); };
  const auto built = std::ranges::any_of(method.code->instructions, stores)
                         ? analyses.calls.functions()->of(method)
                         : nullptr;
  if (!built) return true;
  const FunctionValues values(built->function, built->flow, &analyses.values);
  return std::ranges::all_of(built->flow.order, [&](ssa::BlockId block) {
    return !values.isReachable(block) ||
           std::ranges::all_of(built->function.blocks[block].body, [&](ssa::Value value) {
             const ssa::Node& node = built->function[value];
             return node.kind != ssa::NodeKind::Operation || !stores(node.asInstruction()) ||
                    semantics.isRuntimeClass(authorOf(node, method.owner)) ||
                    values.at(node.operands[1], block).range.isWithin(lowestDevice, -1);
           });
  });
}

}  // namespace

/// The addresses are worked out as if no store went astray. If none then can, none is ever the first to.
Usage withAddressesJudged(const Program& program, const Semantics& semantics, Usage usage,
                          const std::shared_ptr<ssa::FunctionCache>& functions) {
  if (usage.addressesOnlyDevices) return usage;
  usage.addressesOnlyDevices = computesAddresses(program, semantics);
  if (!*usage.addressesOnlyDevices) return usage;
  const Analyses hopeful(program, semantics, usage, functions);
  usage.addressesOnlyDevices = std::ranges::all_of(
      hopeful.calls.methods(), [&](const Method* method) { return addressesOnlyDevices(hopeful, *method); });
  return usage;
}

}  // namespace jopt
