#include "prepare/mend/division.h"

#include <algorithm>
#include <cstdint>

#include "analysis/values/function_values.h"
#include "ir/ssa/builder.h"
#include "prepare/legalize/snippet.h"
#include "prepare/mend/application_code.h"

namespace jopt {
namespace {

using enum Opcode;

bool canOverflow(Opcode opcode) {
  return opcode == idiv || opcode == irem || opcode == lrem;
}

bool mayOverflow(Type type, Range dividend, Range divisor) {
  const std::int64_t least = Range::of(type).low;
  return dividend.contains(least) && !divisor.isEmpty() && !divisor.isWithin(least / 2, -(least / 2));
}

void addFaultyDivisions(const Method& method, std::set<Opcode>& faulty) {
  const auto isOpen = [&](const Instruction& instruction) {
    return canOverflow(instruction.opcode) && !faulty.contains(instruction.opcode);
  };
  if (std::ranges::none_of(method.code->instructions, isOpen)) return;
  const std::optional<ssa::Function> function = ssa::build(method, *method.code);
  if (!function) return faulty.insert({idiv, irem, lrem});
  const ssa::ControlFlow flow(*function);
  if (!flow.loops.isReducible()) return faulty.insert({idiv, irem, lrem});
  const FunctionValues values(*function, flow, nullptr);
  for (const ssa::BlockId block : flow.order) {
    for (const ssa::Value value : function->blocks[block].body) {
      const ssa::Node& node = (*function)[value];
      if (canOverflow(node.opcode) && mayOverflow(node.type, values.at(node.operands[0], block).range,
                                                  values.at(node.operands[1], block).range))
        faulty.insert(node.opcode);
    }
  }
}

/// It takes one branch to tell the ordinary operands, which the bound of each division then pays for.
CodeRewriter::Sequence intPrologue(bool divides) {
  const Instruction a = Instruction::load(Type::Int, 0);
  const Instruction b = Instruction::load(Type::Int, 1);
  const auto give = [&](std::int32_t quotient, const CodeRewriter::Sequence& remainder) {
    CodeRewriter::Sequence result = divides ? CodeRewriter::Sequence{Instruction::push(quotient)} : remainder;
    result.push_back({ireturn});
    return result;
  };
  Snippet code;
  // -a & a is negative only for the least int, and 2b ^ b only if the two top bits of b differ.
  code.add({Instruction::push(0), a, {isub}, a, {iand}, b, b, {iadd}, b, {ixor}, {iand}})
      .jump(ifge, "ordinary");
  code.add({b}).jump(ifge, "positive").add(give(1, {a, b, {isub}}));
  code.label("positive")
      .add({b, Instruction::push(1 << 30)})
      .jump(if_icmpeq, "half")
      .add(give(-1, {a, b, {iadd}}));
  code.label("half").add(give(-2, {Instruction::push(0)}));
  return code.label("ordinary").finish();
}

/// Moves the least long one divisor nearer to zero, which leaves its remainder as it is.
CodeRewriter::Sequence longRemainderPrologue() {
  const Instruction a = Instruction::load(Type::Long, 0);
  const Instruction b = Instruction::load(Type::Long, 2);
  Snippet code;
  code.add({a, Instruction::push(std::int64_t{INT64_MIN}), {lcmp}}).jump(ifne, "ordinary");
  code.add({a, b, b, Instruction::push(std::int64_t{0}), {lcmp}}).jump(ifge, "add").add({{lneg}});
  code.label("add").add({{ladd}, Instruction::store(Type::Long, 0)});
  return code.label("ordinary").finish();
}

}  // namespace

std::set<Opcode> faultyDivisionsOf(const CallGraph& calls) {
  std::set<Opcode> faulty;
  for (const Method* method : codeRunByApplication(calls)) {
    // JOP's Java library divides only by a radix or the size of a table.
    if (!method->owner.view().starts_with("java/")) addFaultyDivisions(*method, faulty);
  }
  return faulty;
}

CodeRewriter::Sequence divisionPrologue(Opcode opcode) {
  return opcode == lrem ? longRemainderPrologue() : intPrologue(opcode == idiv);
}

}  // namespace jopt
