#include "optimizer/arithmetic/own_arithmetic.h"

#include "classfile/model/names.h"
#include "ir/checks.h"
#include "optimizer/arithmetic/routines.h"
#include "optimizer/queue/legality.h"
#include "optimizer/stack/stack_budget.h"

namespace jopt {
namespace {

/// A bytecode off the worst path may be on it once that has become shorter.
double executionsOf(const Method& method, InstructionIndex at, std::span<const EntryBound> bounds) {
  double executions = bounds.empty() ? 1 : 0;
  for (const EntryBound& entry : bounds) {
    const auto timing = std::ranges::find(entry.methods, method.ref(), &MethodTiming::method);
    if (timing != entry.methods.end() && timing->feasible[at])
      executions += 0.1 + static_cast<double>(timing->counts[at]);
  }
  return executions;
}

}  // namespace

bool mayUseOwnArithmetic(const Program& program, const Target& target, const OptimizerOptions& options) {
  if (!target.hasImages() || options.disabledKinds.contains(std::string(arithmeticKind))) return false;
  for (const auto& [name, type] : program.classes()) {
    for (const Method& method : type.methods) {
      for (InstructionIndex at = 0; method.code && at < method.code->instructions.size(); ++at) {
        if (routineCallFor(*method.code, at)) return true;
      }
    }
  }
  return false;
}

OwnArithmetic::OwnArithmetic(Program& program, const Context& context, const OptimizerOptions& options,
                             std::span<const EntryBound> bounds, Scope scope)
    : program_(program), context_(context), options_(options) {
  const NamePatterns untouched(options.untouchedPatterns);
  for (const Method* method : context.calls.methods()) {
    const auto built = context.calls.functions()->of(*method);
    if (!untouched.matches(method->ref()) && !options.keptFromBefore.contains(method->ref()) &&
        !context.initialisation.isScannedForOrder(*method) &&
        reasonToKeepCode(context, *method, built ? &built->function : nullptr).empty())
      survey(*method, bounds, scope);
  }
  std::erase_if(uses_, [](const auto& use) { return use.second.gain <= 0; });
}

void OwnArithmetic::survey(const Method& method, std::span<const EntryBound> bounds, Scope scope) {
  const Code& code = *method.code;
  for (InstructionIndex at = 0; at < code.instructions.size(); ++at) {
    const Instruction& instruction = code.instructions[at];
    const std::optional<RoutineCall> call = routineCallFor(code, at);
    if (!call || !context_.target.isSoftware(machineOpcode(instruction.opcode))) continue;
    if (scope == Scope::WithoutDivisions && checksOf(instruction.opcode).divisor) continue;
    if (users_.empty() || users_.back().first != &method) users_.emplace_back(&method, method.code);
    Use& use = uses_[call->routine()];
    const double gain =
        executionsOf(method, at, bounds) * static_cast<double>(context_.cyclesOf(method.owner, instruction));
    if (gain > 0 && use.gain == 0) std::tie(use.first, use.origin) = std::pair(&method, instruction.origin);
    use.gain += gain;
    use.bytesAtCalls += 1 + std::ssize(call->sequence);
  }
}

std::int64_t OwnArithmetic::bytesOf(const MemberRef& routine) const {
  std::int64_t bytes = uses_.at(routine).bytesAtCalls;
  for (const Method* method : methodsOfRoutine(routine)) {
    if (program_.resolveMethod(method->ref()) == nullptr) bytes += codeLength(*method->code);
  }
  return bytes;
}

std::uint64_t OwnArithmetic::bytesWanted() const {
  std::uint64_t bytes = 0;
  for (const auto& [routine, use] : uses_) bytes += bytesOf(routine);
  return bytes;
}

/// Null if the method has none of their bytecodes, or would be too long.
std::shared_ptr<const Code> OwnArithmetic::withCalls(const Method& method,
                                                     const std::set<MemberRef>& routines) const {
  const Code& code = *method.code;
  CodeRewriter rewriter(code);
  for (InstructionIndex at = 0; at < code.instructions.size(); ++at) {
    const std::optional<RoutineCall> call = routineCallFor(code, at);
    if (!call || !routines.contains(call->routine()) ||
        !context_.target.isSoftware(machineOpcode(code.instructions[at].opcode)))
      continue;
    if (call->replacesConstant) rewriter.replace(at - 1, {});
    rewriter.replace(at, call->sequence);
  }
  if (!rewriter.hasEdits()) return nullptr;
  auto rewritten = std::make_shared<const Code>(rewriter.finish());
  // Each ldc may still become an ldc_w.
  const auto mayWiden = std::ranges::count(rewritten->instructions, Opcode::ldc, &Instruction::opcode);
  return codeLength(*rewritten) + mayWiden <= context_.target.limits().methodBytes ? rewritten : nullptr;
}

bool OwnArithmetic::take(std::int64_t room, std::vector<Decision>& decisions) {
  StackBudget stack(context_, options_.stackReserve);
  std::set<MemberRef> open;
  for (const auto& [routine, use] : uses_) open.insert(routine);
  std::set<MemberRef> taken;
  std::map<MemberRef, Decision> decided;
  while (!open.empty()) {
    const MemberRef routine = std::ranges::max(open, {}, [&](const MemberRef& each) {
      return uses_.at(each).gain / static_cast<double>(bytesOf(each));
    });
    open.erase(routine);
    const Use& use = uses_.at(routine);
    const std::int64_t bytes = bytesOf(routine);
    decided[routine] = {std::string(arithmeticKind),
                        use.first->ref(),
                        use.origin,
                        displayName(routine),
                        false,
                        bytes <= room ? "the stack might overflow, or its callers would be too long"
                                      : "it does not fit into the size limit",
                        static_cast<std::int64_t>(use.gain),
                        bytes};
    if (bytes > room) continue;
    room -= bytes;
    addRoutine(program_, routine);
    taken.insert(routine);
  }

  bool changed = false;
  for (const auto& [method, before] : users_) {
    const std::shared_ptr<const Code> code = withCalls(*method, taken);
    if (!code || !stack.admits(*method, code)) continue;
    for (const Instruction& call : code->instructions) {
      if (!isInvoke(call.opcode) || !taken.contains(call.member())) continue;
      decided.at(call.member()).applied = true;
      decided.at(call.member()).reason = "it gains most for its bytes";
    }
    program_.edit(*method).code = code;
    changed = true;
  }
  for (auto& [routine, decision] : decided) decisions.push_back(std::move(decision));
  return changed;
}

void OwnArithmetic::undo() {
  for (const auto& [method, before] : users_) {
    if (method->code != before) program_.edit(*method).code = before;
  }
}

}  // namespace jopt
