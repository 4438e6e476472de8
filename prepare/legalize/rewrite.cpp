#include "prepare/legalize/rewrite.h"

#include <fmt/core.h>

#include <algorithm>

#include "classfile/model/descriptor.h"

namespace jopt {

bool replaceInstructions(Class& type, const std::function<Replacement(const Instruction&)>& replacementOf) {
  bool changed = false;
  for (Method& method : type.methods) {
    if (!method.code) continue;
    CodeRewriter rewriter(*method.code);
    for (InstructionIndex at = 0; at < method.code->instructions.size(); ++at) {
      if (Replacement sequence = replacementOf(method.code->instructions[at]))
        rewriter.replace(at, std::move(*sequence));
    }
    if (!rewriter.hasEdits()) continue;
    method.code = std::make_shared<const Code>(rewriter.finish());
    changed = true;
  }
  return changed;
}

MemberRef addSyntheticMethod(Class& type, std::string_view stem, Symbol descriptor,
                             CodeRewriter::Sequence body, Origin origin) {
  Method added;
  added.owner = type.name;
  added.descriptor = descriptor;
  added.flags.set(Flag::Static);
  added.flags.set(Flag::Synthetic);
  if (type.isInterface()) added.flags.set(Flag::Public);

  Code code{.instructions = std::move(body), .maxLocals = added.argumentWords()};
  for (Instruction& instruction : code.instructions) instruction.origin = origin;
  code.maxStack = computeMaxStack(code);

  for (unsigned number = 0;; ++number) {
    added.name = Symbol(fmt::format("{}${}", stem, number));
    const auto taken = std::ranges::find(type.methods, added.name, &Method::name);
    if (taken == type.methods.end()) {
      added.code = std::make_shared<const Code>(std::move(code));
      type.methods.push_back(added);
      break;
    }
    if (taken->descriptor == descriptor && taken->flags == added.flags && taken->code && *taken->code == code)
      break;
  }
  return {type.name, added.name, descriptor, type.isInterface()};
}

Method declareHelper(const Class& owner, const Method& source, const std::vector<Symbol>& parameters,
                     Symbol result) {
  std::string descriptor = "(";
  for (const Symbol parameter : parameters) descriptor += parameter.view();
  Method helper;
  helper.owner = owner.name;
  helper.descriptor = Symbol(descriptor + ")" + result.str());
  for (const Flag flag : {Flag::Private, Flag::Static, Flag::Synthetic}) helper.flags.set(flag);
  if (source.flags.has(Flag::Strict)) helper.flags.set(Flag::Strict);
  for (unsigned number = 1;; ++number) {
    helper.name = Symbol(fmt::format("{}${}", source.isConstructor() ? "init" : source.name.view(), number));
    if (std::ranges::count(owner.methods, helper.name, &Method::name) == 0) return helper;
  }
}

std::vector<Symbol> parametersOf(const Method& method) {
  std::vector<Symbol> parameters = signatureOf(method.descriptor).parameters;
  if (!method.isStatic()) parameters.insert(parameters.begin(), descriptorOfClass(method.owner));
  return parameters;
}

Instruction returnInstruction(Type type) {
  return {.opcode = opcodeAfter(Opcode::ireturn, static_cast<int>(type))};
}

}  // namespace jopt
