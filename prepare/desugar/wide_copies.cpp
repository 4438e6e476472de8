// The System.arraycopy of JOP's library moves one word for each element, and so half of a long or a double.

#include <fmt/core.h>

#include <algorithm>

#include "classfile/model/descriptor.h"
#include "ir/ssa/builder.h"
#include "ir/ssa/reference_types.h"
#include "prepare/desugar/sugars.h"
#include "prepare/legalize/instructions.h"
#include "prepare/legalize/rewrite.h"

namespace jopt {
namespace {

constexpr std::string_view systemMethods = "jopt/supplement/SystemMethods";

bool isArrayCopy(const Instruction& instruction) {
  return instruction.opcode == Opcode::invokestatic && instruction.member().owner == "java/lang/System" &&
         instruction.member().name == "arraycopy";
}

bool isWideArray(Symbol className) {
  return className == "[J" || className == "[D";
}

bool allocatesWideArray(const Instruction& instruction) {
  if (instruction.opcode == Opcode::newarray) return isWideArray(primitiveArrayClass(instruction.immediate));
  return instruction.opcode == Opcode::multianewarray &&
         isWideArray(Symbol(instruction.className().view().substr(instruction.immediate - 1)));
}

/// By call, the classes that the code gives the source and the destination.
std::map<InstructionIndex, std::pair<Symbol, Symbol>> classesOfCopies(const Program& program,
                                                                      const Method& method) {
  std::map<InstructionIndex, std::pair<Symbol, Symbol>> classes;
  const std::optional<ssa::Function> function = ssa::build(method, *method.code);
  if (!function) return classes;
  const ssa::ControlFlow flow(*function);
  const ssa::ReferenceTypes types(*function, flow, program);
  for (const ssa::BlockId block : flow.order) {
    for (const ssa::Value value : function->blocks[block].body) {
      const ssa::Node& node = (*function)[value];
      if (node.is(Opcode::invokestatic) && isArrayCopy(node.asInstruction()))
        classes[node.instruction] = {types.classOf(node.operands[0]), types.classOf(node.operands[2])};
    }
  }
  return classes;
}

}  // namespace

bool desugarWideCopies(const Program& program, Class& type) {
  return rewriteMethods(type, [&](const Method& method, CodeRewriter& rewriter) {
    const std::vector<Instruction>& code = method.code->instructions;
    if (std::ranges::none_of(code, isArrayCopy)) return;
    auto classes = classesOfCopies(program, method);
    const auto isNarrow = [](Symbol name) { return isArrayClass(name) && !isWideArray(name); };
    for (InstructionIndex at = 0; at < code.size(); ++at) {
      if (!isArrayCopy(code[at]) || lacksCode(program, code[at].member())) continue;
      const auto [from, to] = classes[at];
      if (isNarrow(from) || isNarrow(to)) continue;
      if (isWideArray(from) && from == to) {
        rewriter.replace(at, {naming(Opcode::invokestatic, systemMethods, "copy",
                                     fmt::format("({0}I{0}II)V", from.view()))});
      } else if (isWideArray(from) || isWideArray(to) || anyInstruction(program, allocatesWideArray)) {
        rewriter.replace(at, {naming(Opcode::invokestatic, systemMethods, "arraycopy",
                                     code[at].member().descriptor.view())});
      }
    }
  });
}

}  // namespace jopt
