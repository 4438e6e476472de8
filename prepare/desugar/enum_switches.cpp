// Compilers switch on an enum through a table, in case it is compiled anew with other ordinals. Here all
// classes are at hand, so the table goes:
//
//     switch ($SwitchMap[mode.ordinal()]) { case 1: ... }        switch (mode.ordinal()) { case 4: ... }

#include "classfile/model/stack_depths.h"
#include "prepare/desugar/enum_parts.h"
#include "prepare/desugar/sugars.h"
#include "prepare/legalize/instructions.h"
#include "prepare/legalize/rewrite.h"

namespace jopt {
namespace {

/// javac has a field for a table, and ecj a method.
bool isTable(const Instruction& instruction) {
  return (instruction.opcode == Opcode::getstatic &&
          instruction.member().name.view().starts_with("$SwitchMap$")) ||
         (instruction.opcode == Opcode::invokestatic &&
          instruction.member().name.view().starts_with("$SWITCH_TABLE$"));
}

const std::int32_t* numberPushedBy(const Instruction& instruction) {
  return isPush(instruction.opcode) ? std::get_if<std::int32_t>(&instruction.constant()) : nullptr;
}

std::span<const Instruction> instructionsOf(const Program& program, const MemberRef& name) {
  const Method* method = program.resolveMethod(name);
  return method != nullptr && method->code ? std::span(method->code->instructions)
                                           : std::span<const Instruction>();
}

std::span<const Instruction> initialiserOf(const Program& program, Symbol className) {
  return instructionsOf(program, {className, Symbol("<clinit>"), Symbol("()V")});
}

/// The ordinal for each entry of a table, which is filled by `table[Mode.RUN.ordinal()] = entry`.
std::map<std::int32_t, std::int32_t> ordinalsIn(const Program& program, const Instruction& table) {
  const bool isField = table.opcode == Opcode::getstatic;
  const std::span<const Instruction> code =
      isField ? initialiserOf(program, table.member().owner) : instructionsOf(program, table.member());
  std::map<std::int32_t, std::int32_t> ordinals;
  for (std::size_t at = 4; at < code.size(); ++at) {
    if (code[at].opcode != Opcode::iastore || (isField && code[at - 4].symbolic != table.symbolic)) continue;
    const bool isEntry = code[at - 3].opcode == Opcode::getstatic && callsOrdinal(code[at - 2]) &&
                         numberPushedBy(code[at - 1]) != nullptr;
    const std::optional<std::int32_t> ordinal =
        isEntry ? ordinalOf(program, code[at - 3].member()) : std::nullopt;
    if (ordinal) ordinals[*numberPushedBy(code[at - 1])] = *ordinal;
  }
  return ordinals;
}

/// A table where the keys are dense, as javac would choose.
Instruction switchOn(const std::map<std::int32_t, InstructionIndex>& targets, InstructionIndex otherwise) {
  SwitchCases cases;
  const bool isDense = targets.rbegin()->first - targets.begin()->first < 3 * std::ssize(targets);
  for (const auto& [key, target] : targets) {
    while (isDense && !cases.empty() && cases.back().key + 1 < key)
      cases.push_back({cases.back().key + 1, otherwise});
    cases.push_back({key, target});
  }
  return {.opcode = isDense ? Opcode::tableswitch : Opcode::lookupswitch,
          .target = otherwise,
          .symbolic = Shared(std::move(cases))};
}

void switchOnOrdinal(const Program& program, const Code& code, InstructionIndex at, CodeRewriter& rewriter) {
  const std::vector<unsigned> depths = stackDepths(code);
  InstructionIndex read = at - 1;
  while (read > 0 && depths[read] >= depths[at]) --read;
  if (depths[at] == unreachedDepth || !isTable(code.instructions[read])) return;
  const std::map<std::int32_t, std::int32_t> ordinals = ordinalsIn(program, code.instructions[read]);
  const Instruction& original = code.instructions[at];
  std::map<std::int32_t, InstructionIndex> targets;
  for (const SwitchCase& option : original.cases()) {
    if (option.target == original.target) continue;
    if (!ordinals.contains(option.key)) return;
    targets[ordinals.at(option.key)] = option.target;
  }
  rewriter.replace(read, {});
  rewriter.replace(at - 1, {});
  rewriter.replace(
      at, targets.empty()
              ? CodeRewriter::Sequence{{Opcode::pop}, Instruction::jump(Opcode::goto_, original.target)}
              : CodeRewriter::Sequence{switchOn(targets, original.target)});
}

}  // namespace

bool switchOnOrdinals(const Program& program, Class& type) {
  return rewriteMethods(type, [&](const Method& method, CodeRewriter& rewriter) {
    const std::vector<Instruction>& code = method.code->instructions;
    for (InstructionIndex at = 4; at < code.size(); ++at) {
      if (isSwitch(code[at].opcode) && code[at - 1].opcode == Opcode::iaload && callsOrdinal(code[at - 2]))
        switchOnOrdinal(program, *method.code, at, rewriter);
    }
  });
}

bool dropUnusedSwitchMaps(const Program& program, Class& type) {
  const auto isMap = [](const Field& field) { return field.name.view().starts_with("$SwitchMap$"); };
  if (!type.flags.has(Flag::Synthetic) || type.fields.empty() || !std::ranges::all_of(type.fields, isMap))
    return false;
  const auto readsMap = [&](const Instruction& read) {
    return isTable(read) && read.member().owner == type.name &&
           !(read.origin.known() && read.origin.method().owner == type.name);
  };
  if (anyInstruction(program, readsMap)) return false;
  type.fields.clear();
  type.methods.clear();
  return true;
}

}  // namespace jopt
