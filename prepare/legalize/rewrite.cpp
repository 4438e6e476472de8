#include "prepare/legalize/rewrite.h"

#include <fmt/core.h>

#include <algorithm>

#include "classfile/model/descriptor.h"
#include "prepare/legalize/instructions.h"

namespace jopt {
namespace {

Member syntheticMember(const Class& type, Symbol name, Symbol descriptor, std::initializer_list<Flag> flags) {
  Member member{type.name, name, descriptor};
  member.flags.set(Flag::Synthetic);
  for (const Flag flag : flags) member.flags.set(flag);
  return member;
}

}  // namespace

bool rewriteMethods(Class& type, const std::function<void(const Method&, CodeRewriter&)>& edit) {
  bool changed = false;
  for (Method& method : type.methods) {
    if (!method.code) continue;
    CodeRewriter rewriter(*method.code);
    edit(method, rewriter);
    if (!rewriter.hasEdits()) continue;
    method.code = std::make_shared<const Code>(rewriter.finish());
    changed = true;
  }
  return changed;
}

bool replaceInstructions(Class& type, const std::function<Replacement(const Instruction&)>& replacementOf) {
  return rewriteMethods(type, [&](const Method& method, CodeRewriter& rewriter) {
    for (InstructionIndex at = 0; at < method.code->instructions.size(); ++at) {
      if (Replacement sequence = replacementOf(method.code->instructions[at]))
        rewriter.replace(at, std::move(*sequence));
    }
  });
}

bool anyInstruction(const Program& program, const std::function<bool(const Instruction&)>& isSuch) {
  return std::ranges::any_of(program.classes(), [&](const auto& named) {
    return std::ranges::any_of(named.second.methods, [&](const Method& method) {
      return method.code && std::ranges::any_of(method.code->instructions, isSuch);
    });
  });
}

bool lacksCode(const Program& program, const MemberRef& method) {
  const Method* found = program.resolveMethod(method);
  return found == nullptr ||
         (!found->code && !found->flags.has(Flag::Abstract) && program.findClass(found->owner)->isFromJdk &&
          std::ranges::count(program.memberFacts().costs, found->ref(), &StatedCost::method) == 0);
}

std::shared_ptr<const Code> codeOf(const Method& method, CodeRewriter::Sequence body, Origin origin) {
  Code code{.instructions = std::move(body)};
  for (Instruction& instruction : code.instructions) {
    instruction.origin = origin;
    retarget(instruction, [](InstructionIndex target) { return target - CodeRewriter::within(0); });
  }
  code.maxStack = computeMaxStack(code);
  code.maxLocals = std::max(method.argumentWords(), slotsUsed(code));
  return std::make_shared<const Code>(std::move(code));
}

Class& addSyntheticClass(Program& program, Symbol name, const Class& beside) {
  Class& type = program.classes()[name];
  type = {.name = name,
          .superName = objectClassName(),
          .majorVersion = beside.majorVersion,
          .sourceFile = beside.sourceFile};
  for (const Flag flag : {Flag::Final, Flag::Synthetic}) type.flags.set(flag);
  return type;
}

MemberRef addField(Class& type, std::string_view name, Symbol descriptor, std::initializer_list<Flag> flags) {
  return type.fields.emplace_back(Field{syntheticMember(type, Symbol(name), descriptor, flags)}).ref();
}

MemberRef addMethod(Class& type, Symbol name, Symbol descriptor, std::initializer_list<Flag> flags,
                    CodeRewriter::Sequence body, Origin origin) {
  Method& added = type.methods.emplace_back(Method{syntheticMember(type, name, descriptor, flags)});
  added.code = codeOf(added, std::move(body), origin);
  return added.ref();
}

MemberRef addSyntheticMethod(Class& type, std::string_view stem, Symbol descriptor,
                             CodeRewriter::Sequence body, Origin origin, Flag also) {
  Method added{
      syntheticMember(type, {}, descriptor, {Flag::Static, type.isInterface() ? Flag::Public : also})};
  added.code = codeOf(added, std::move(body), origin);
  for (unsigned number = 0;; ++number) {
    added.name = Symbol(fmt::format("{}${}", stem, number));
    const auto taken = std::ranges::find(type.methods, added.name, &Method::name);
    if (taken == type.methods.end()) type.methods.push_back(added);
    if (taken == type.methods.end() || *taken == added)
      return {type.name, added.name, descriptor, type.isInterface()};
  }
}

Method declareHelper(const Class& owner, const Method& source, const std::vector<Symbol>& parameters,
                     Symbol result) {
  Method helper;
  helper.owner = owner.name;
  helper.descriptor = methodDescriptor(parameters, result);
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

}  // namespace jopt
