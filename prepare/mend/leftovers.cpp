#include "prepare/mend/leftovers.h"

#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <iterator>
#include <optional>
#include <unordered_set>
#include <vector>

#include "analysis/heap/site_tables.h"
#include "analysis/heap/summaries.h"
#include "ir/graph/cfg.h"
#include "ir/graph/closure.h"
#include "ir/ssa/builder.h"
#include "prepare/mend/patches.h"
#include "targets/description/description.h"

namespace jopt {
namespace {

using SlotSet = boost::dynamic_bitset<>;

bool makesArray(Opcode opcode) {
  return opcode == Opcode::newarray || opcode == Opcode::anewarray || opcode == Opcode::multianewarray;
}

/// It goes by constants and origins alone, so that no rewrite can turn a no into a yes, and add cycles that a
/// bound has not counted.
bool mayMakeLargeArray(const Method& method, const Target& target) {
  if (method.isClassInitialiser() ||
      std::ranges::none_of(method.code->instructions, makesArray, &Instruction::opcode))
    return false;
  const std::optional<ssa::Function> function = ssa::build(method, *method.code);
  const std::int64_t large = target.description().image->memoryWords / 64;
  return !function || std::ranges::any_of(function->nodes, [&](const ssa::Node& node) {
    if (!makesArray(node.opcode) || target.semantics().isInRuntimePackage(authorOf(node, method.owner)))
      return false;
    std::int64_t elements = 1;
    for (const ssa::Value length : node.operands)
      elements = std::min(
          large, elements * std::max<std::int64_t>(function->intConstant(length).value_or(large), 0));
    return elements == large;
  });
}

/// The handlers of allocations, and what they call.
std::unordered_set<const Method*> findAllocators(const CallGraph& calls) {
  const auto invoked = [&](const Method& caller) {
    std::vector<const Method*> callees;
    for (const Instruction& instruction : caller.code->instructions) {
      if (!isInvoke(instruction.opcode)) continue;
      std::ranges::copy_if(calls.targets(caller.owner, instruction).methods, std::back_inserter(callees),
                           [](const Method* callee) { return callee->code != nullptr; });
    }
    return callees;
  };
  std::unordered_set<const Method*> allocators;
  for (const Opcode opcode : {Opcode::new_, Opcode::newarray, Opcode::anewarray}) {
    if (const Method* handler = calls.semantics().softwareHandler(calls.program(), {.opcode = opcode}))
      addClosure(allocators, *handler, invoked);
  }
  return allocators;
}

/// Puts a store of zero before each instruction that `mayCollect`, for each local that may not be written
/// there yet.
void clearUnwritten(const Method& method, const auto& mayCollect, CodeRewriter& rewriter) {
  const Code& code = *method.code;
  const Cfg cfg(code);
  const SlotSet all = SlotSet(std::max(code.maxLocals, method.argumentWords())).set();
  // Slots only get written along a path, so jumps back add nothing.
  std::vector<SlotSet> unwrittenAt(cfg.blocks().size(), SlotSet(all.size()));
  unwrittenAt[0] = all << method.argumentWords();
  for (const Vertex id : reversePostorder(cfg.graph())) {
    const Cfg::Block& block = cfg.blocks()[id];
    SlotSet unwritten = unwrittenAt[id];
    for (InstructionIndex at = block.begin; at < block.end; ++at) {
      const Instruction& instruction = code.instructions[at];
      if (unwritten.any() && mayCollect(instruction)) {
        CodeRewriter::Sequence stores;
        for (std::size_t slot = unwritten.find_first(); slot != SlotSet::npos;
             slot = unwritten.find_next(slot))
          stores.insert(stores.end(), {Instruction::push(0), Instruction::store(Type::Int, slot)});
        rewriter.insertBefore(at, std::move(stores));
        unwritten.reset();
      }
      if (canThrow(instruction)) {
        for (const Vertex handler : block.handlers) unwrittenAt[handler] |= unwritten;
      }
      if (isLocalStore(instruction.opcode))
        unwritten.reset(instruction.slot, wordsOf(movedType(instruction.opcode)));
    }
    for (const Vertex next : block.successors) unwrittenAt[next] |= unwritten;
  }
}

}  // namespace

bool clearLeftovers(Program& program, const Target& target, const Usage& usage) {
  const auto mayHaveLargeArrays = [&](const auto& entry) {
    return std::ranges::any_of(entry.second.methods, [&](const Method& method) {
      return method.code && mayMakeLargeArray(method, target);
    });
  };
  if (std::ranges::none_of(program.classes(), mayHaveLargeArrays)) return false;
  const CallGraph calls(program, target.semantics(), usage);
  if (std::ranges::none_of(calls.methods(),
                           [&](const Method* method) { return mayMakeLargeArray(*method, target); }))
    return false;

  const std::unordered_set<const Method*> allocators = findAllocators(calls);
  const auto readsStack = [&](const Method* method) {
    return target.semantics().keepsItsCode(program, *method);
  };
  const bool hasNoCollector = !allocators.empty() && std::ranges::none_of(allocators, readsStack);
  if (hasNoCollector) return false;

  const Summaries summaries(calls);
  Patches patches;
  for (const Method* method : calls.methods()) {
    // The rest of the runtime is on no stack that is scanned, or lies under all that could leave something
    // over.
    const bool isRuntime = target.semantics().isRuntimeClass(method->owner);
    if (method->isClassInitialiser() || (isRuntime && !allocators.contains(method))) continue;
    const auto mayCollect = [&](const Instruction& instruction) {
      // An allocator allocates only to report a failure.
      if (isRuntime && instruction.opcode != Opcode::invokestatic) return false;
      return summaries.ofInstruction(method->owner, instruction.opcode, instruction.symbolic).allocates;
    };
    CodeRewriter rewriter(*method->code);
    clearUnwritten(*method, mayCollect, rewriter);
    if (rewriter.hasEdits()) patches.replaceCode(*method, rewriter);
  }
  return std::move(patches).applyTo(program);
}

}  // namespace jopt
