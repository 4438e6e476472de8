#include "analysis/values/domain/strings.h"

#include "analysis/values/domain/value_info.h"

namespace jopt {
namespace {

bool hasPlainStrings(const Program& program) {
  const Class* type = program.findClass(stringClassName());
  if (type == nullptr) return false;
  const auto isOfInstance = [](const Field& field) { return !field.isStatic(); };
  const auto field = std::ranges::find_if(type->fields, isOfInstance);
  return std::ranges::count_if(type->fields, isOfInstance) == 1 && field->descriptor == "[C" &&
         field->flags.has(Flag::Final) && type->flags.has(Flag::Final);
}

}  // namespace

bool holdsCharacters(const Program& program, const Field& field) {
  return field.owner == stringClassName() && !field.isStatic() && hasPlainStrings(program);
}

bool constructsString(const Program& program, const MemberRef& method) {
  return method.owner == stringClassName() && method.name == "<init>" && hasPlainStrings(program);
}

bool constructsString(const Program& program, const ssa::Node& node) {
  return node.is(Opcode::invokespecial) && constructsString(program, node.member());
}

bool measuresString(const Program& program, const ssa::Node& node) {
  using enum Opcode;
  if (!node.is(invokevirtual) || node.member().owner != stringClassName() || node.operands.size() != 1)
    return false;
  const Method* method = program.resolveMethod(node.member());
  return method != nullptr && method->code && hasPlainStrings(program) &&
         std::ranges::equal(method->code->instructions, std::array{aload, getfield, arraylength, ireturn}, {},
                            &Instruction::opcode);
}

}  // namespace jopt
