// A record's `equals`, `hashCode` and `toString` become plain code over its fields, with the JDK's results.

#include <fmt/core.h>

#include "classfile/model/descriptor.h"
#include "prepare/desugar/sugars.h"
#include "prepare/legalize/instructions.h"
#include "prepare/legalize/rewrite.h"
#include "prepare/legalize/snippet.h"

namespace jopt {
namespace {

using Sequence = CodeRewriter::Sequence;

Sequence read(unsigned slot, const MemberRef& field) {
  return {Instruction::load(Type::Reference, slot), naming(Opcode::getfield, field)};
}

/// It names the field's class where it can. A call of Object's method could run the record's own, and so look
/// recursive.
Instruction callOn(const Program& program, const MemberRef& field, std::string_view name,
                   std::string_view descriptor) {
  const Class* type = program.findClass(classOfDescriptor(field.descriptor));
  const Symbol owner = type != nullptr && !type->isInterface() ? type->name : objectClassName();
  return naming(Opcode::invokevirtual, owner.view(), name, descriptor);
}

std::string_view boxOf(Symbol descriptor) {
  return descriptor == "Z"   ? "java/lang/Boolean"
         : descriptor == "J" ? "java/lang/Long"
         : descriptor == "F" ? "java/lang/Float"
         : descriptor == "D" ? "java/lang/Double"
                             : "";
}

Sequence equalsBody(const Program& program, Symbol record, std::span<const MemberRef> fields) {
  const Instruction other = Instruction::load(Type::Reference, 1);
  Snippet body;
  body.add({other, naming(Opcode::instanceof, record)}).jump(Opcode::ifeq, "unequal");
  body.add({other, naming(Opcode::checkcast, record), Instruction::store(Type::Reference, 1)});
  for (const MemberRef& field : fields) {
    const std::string next = "after " + field.name.str();
    const std::string_view type = field.descriptor.view();
    body.add(read(0, field)).add(read(1, field));
    switch (typeOfDescriptor(field.descriptor)) {
      case Type::Int: body.jump(Opcode::if_icmpne, "unequal"); continue;
      case Type::Long: body.add({{Opcode::lcmp}}).jump(Opcode::ifne, "unequal"); continue;
      case Type::Reference: break;
      default:
        body.add({naming(Opcode::invokestatic, boxOf(field.descriptor), "compare",
                         fmt::format("({0}{0})I", type))});
        body.jump(Opcode::ifne, "unequal");
        continue;
    }
    body.jump(Opcode::if_acmpeq, next).add(read(0, field)).jump(Opcode::ifnull, "unequal");
    body.add(read(0, field))
        .add(read(1, field))
        .add({callOn(program, field, "equals", "(Ljava/lang/Object;)Z")});
    body.jump(Opcode::ifeq, "unequal").label(next);
  }
  body.add({Instruction::push(1), {Opcode::ireturn}});
  return body.label("unequal").add({Instruction::push(0), {Opcode::ireturn}}).finish();
}

Sequence hashBody(const Program& program, std::span<const MemberRef> fields) {
  Snippet body;
  body.add({Instruction::push(0)});
  for (const MemberRef& field : fields) {
    const std::string next = "after " + field.name.str();
    body.add({Instruction::push(31), {Opcode::imul}}).add(read(0, field));
    if (typeOfDescriptor(field.descriptor) == Type::Reference) {
      body.jump(Opcode::ifnull, next).add(read(0, field)).add({callOn(program, field, "hashCode", "()I")});
    } else if (const std::string_view box = boxOf(field.descriptor); !box.empty()) {
      body.add(
          {naming(Opcode::invokestatic, box, "hashCode", fmt::format("({})I", field.descriptor.view()))});
    }
    body.add({{Opcode::iadd}}).label(next);
  }
  return body.add({{Opcode::ireturn}}).finish();
}

/// As the concatenation that javac would write for it.
Sequence textBody(const Class& record, std::span<const MemberRef> fields) {
  const auto inner = std::ranges::find(record.innerClasses, record.name, &InnerClass::name);
  const std::string_view name = record.name.view();
  std::string recipe(inner != record.innerClasses.end() ? inner->simpleName.view()
                                                        : name.substr(name.rfind('/') + 1));
  recipe += '[';
  Sequence body;
  std::vector<Symbol> operands;
  for (const MemberRef& field : fields) {
    recipe += fmt::format("{}{}=\1", operands.empty() ? "" : ", ", field.name.view());
    append(body, read(0, field));
    operands.push_back(field.descriptor);
  }
  const Symbol factory("makeConcatWithConstants");
  const DynamicRef site{
      factory,
      methodDescriptor(operands, Symbol("Ljava/lang/String;")),
      {MethodHandleConstant::Kind::InvokeStatic, {Symbol("java/lang/invoke/StringConcatFactory"), factory}},
      {StringConstant{Symbol(recipe + ']')}}};
  append(body, {naming(Opcode::invokedynamic, Shared(site)), {Opcode::areturn}});
  return body;
}

}  // namespace

bool desugarRecordMethods(const Program& program, Class& type) {
  return replaceInstructions(type, [&](const Instruction& instruction) -> Replacement {
    if (instruction.opcode != Opcode::invokedynamic) return std::nullopt;
    const DynamicRef& site = instruction.callSite();
    if (site.bootstrap.member.owner != "java/lang/runtime/ObjectMethods") return std::nullopt;
    std::vector<MemberRef> fields;
    for (const Constant& argument : site.arguments) {
      const auto* getter = std::get_if<MethodHandleConstant>(&argument);
      if (getter == nullptr) continue;
      if (getter->kind != MethodHandleConstant::Kind::GetField) return std::nullopt;
      fields.push_back(getter->member);
    }
    Sequence body = site.name == "equals"     ? equalsBody(program, type.name, fields)
                    : site.name == "hashCode" ? hashBody(program, fields)
                                              : textBody(type, fields);
    return {{naming(Opcode::invokestatic, addSyntheticMethod(type, site.name.view(), site.descriptor,
                                                             std::move(body), instruction.origin))}};
  });
}

}  // namespace jopt
