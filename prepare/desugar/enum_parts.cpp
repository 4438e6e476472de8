#include "prepare/desugar/enum_parts.h"

#include "analysis/reach/reachability.h"
#include "classfile/verify/types.h"

namespace jopt {

bool isEnum(const Class& type) {
  return type.superName == "java/lang/Enum" && !type.isLibrary;
}

const Field* allConstantsOf(const Class& type) {
  const auto field = std::ranges::find_if(type.fields, [&](const Field& each) {
    return each.isStatic() && each.flags.has(Flag::Synthetic) && each.name.view().ends_with("$VALUES") &&
           each.descriptor == arrayClassOf(type.name);
  });
  return field == type.fields.end() ? nullptr : &*field;
}

std::optional<std::int32_t> ordinalOf(const Program& program, const MemberRef& constant) {
  const Field* field = program.resolveField(constant);
  const Method* initialiser = field != nullptr && field->flags.has(Flag::Enum)
                                  ? classInitialiserOf(*program.findClass(field->owner))
                                  : nullptr;
  if (initialiser == nullptr || !initialiser->code) return std::nullopt;
  const std::vector<Instruction>& code = initialiser->code->instructions;
  const Constant name = StringConstant{constant.name};
  for (std::size_t at = 2; at + 1 < code.size(); ++at) {
    if (code[at - 2].opcode != Opcode::new_ || !program.isSubtype(code[at - 2].className(), field->owner) ||
        !isPush(code[at].opcode) || code[at].constant() != name || !isPush(code[at + 1].opcode))
      continue;
    if (const auto* ordinal = std::get_if<std::int32_t>(&code[at + 1].constant())) return *ordinal;
  }
  return std::nullopt;
}

MemberRef ordinalFieldIn(const Class& type) {
  return {type.name, Symbol("ordinal$"), Symbol("I")};
}

bool callsOrdinal(const Instruction& instruction) {
  return instruction.opcode == Opcode::invokevirtual && instruction.member().name == "ordinal" &&
         instruction.member().descriptor == "()I";
}

}  // namespace jopt
