#include "optimizer/lower/lower.h"

#include <algorithm>

#include "ir/ssa/frequency.h"
#include "ir/ssa/verifier.h"
#include "optimizer/lower/machine_block.h"
#include "prepare/legalize/preprocess.h"

namespace jopt {
namespace {

/// Gives lowered code the shapes that prepareForTarget gives the input, so that a later run adds nothing.
Lowered legalized(Lowered lowered, const Method& method, const Context& context) {
  CodeRewriter rewriter(*lowered.code);
  moveLockToStart(method, *lowered.code, rewriter);
  context.lateFaults.pad(method, *lowered.code, rewriter);
  if (!rewriter.hasEdits()) return lowered;

  Lowered result{std::make_shared<const Code>(rewriter.finish())};
  for (InstructionIndex at = 0; at < lowered.frequencies.size(); ++at)
    result.frequencies.resize(rewriter.newIndexOf(at + 1), lowered.frequencies[at]);
  for (const auto& [header, count] : lowered.backEdges)
    result.backEdges.emplace_back(rewriter.newIndexOf(header), count);
  for (const InstructionIndex start : lowered.starts)
    result.starts.push_back(start == noInstruction ? start : rewriter.newIndexOf(start));
  return result;
}

}  // namespace

Lowered lower(ssa::Function function, const Context& context, Aim aim) {
  ensureValid(function, "the clean-up");
  const double cyclesPerByte = aim == Aim::Speed ? 0.1 : 1e6;
  const ssa::ControlFlow flow(function);
  pickCheapForms(function, flow, context);
  if (aim == Aim::Speed && context.isEnabled("hoist")) {
    copyLoopInputs(function, flow, blockFrequencies(function, flow), context);
  }
  StackCode code = scheduleForStack(std::move(function), context);
  keepValuesOnStack(code);
  std::vector<MachineBlock> blocks =
      selectInstructions(code, allocateSlots(code, context, cyclesPerByte), context);
  settleMarks(code, blocks);
  shareBlocks(code, blocks);
  return legalized(assemble(code, blocks, layOut(code, cyclesPerByte)), *code.function.method, context);
}

Lowered keepCode(const Method& method, const ssa::Function* built) {
  Lowered kept{method.code, std::vector<double>(method.code->instructions.size(), built ? -1 : 1)};
  if (!built) return kept;
  const ssa::ControlFlow flow(*built);
  const std::vector<double> frequencies = blockFrequencies(*built, flow);
  for (const ssa::BlockId id : flow.order) {
    const ssa::Block& block = built->blocks[id];
    if (block.instruction == noInstruction) continue;
    double& frequency = kept.frequencies[block.instruction];
    frequency = std::max(frequency, block.offPath ? 0 : std::max(frequencies[id], 1e-12));
    if (block.expectedBackEdges) kept.backEdges.emplace_back(block.instruction, *block.expectedBackEdges);
  }
  double current = 1;
  for (double& frequency : kept.frequencies) frequency = current = frequency < 0 ? current : frequency;
  return kept;
}

}  // namespace jopt
