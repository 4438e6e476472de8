// JOP's Enum has no working `valueOf` or `compareTo`, and as a library it cannot be inlined. So each enum
// gets its own field for the ordinal. A `values()` that is only read gives the array itself:
//
//     for (Mode mode : Mode.values()) sum += mode.ordinal();      for (Mode mode : Mode.values$0()) sum +=
//     mode.ordinal$;

#include "classfile/model/descriptor.h"
#include "ir/ssa/builder.h"
#include "prepare/desugar/enum_parts.h"
#include "prepare/desugar/sugars.h"
#include "prepare/legalize/instructions.h"
#include "prepare/legalize/rewrite.h"

namespace jopt {
namespace {

using Sequence = CodeRewriter::Sequence;

/// The enum that a call names, itself or by the body of one of its constants.
const Class* enumNamedBy(const Program& program, const Instruction& instruction) {
  const Class* type =
      isInvoke(instruction.opcode) ? program.classes().find(instruction.member().owner) : nullptr;
  if (type != nullptr && !isEnum(*type)) type = program.classes().find(type->superName);
  return type != nullptr && isEnum(*type) ? type : nullptr;
}

/// Empty if a constructor is not as a compiler writes it.
std::optional<MemberRef> ordinalFieldOf(Class& type) {
  const MemberRef field = ordinalFieldIn(type);
  if (type.findField(field.name, field.descriptor) != nullptr) return field;
  const auto takesOrdinal = [](const Method& method) {
    return !method.isConstructor() || method.descriptor.view().starts_with("(Ljava/lang/String;I");
  };
  if (type.isJoptOutput || !std::ranges::all_of(type.methods, takesOrdinal)) return std::nullopt;
  rewriteMethods(type, [&](const Method& method, CodeRewriter& rewriter) {
    if (!method.isConstructor()) return;
    rewriter.prepend({Instruction::load(Type::Reference, 0), Instruction::load(Type::Int, 2),
                      naming(Opcode::putfield, field)});
  });
  return addField(type, field.name.view(), field.descriptor, {Flag::Public, Flag::Final});
}

std::optional<Instruction> readOfAllConstants(const Class* type) {
  const Field* field = type != nullptr ? allConstantsOf(*type) : nullptr;
  return field != nullptr ? std::optional(naming(Opcode::getstatic, field->ref())) : std::nullopt;
}

/// Those calls of a `values` whose array is only indexed or measured.
std::vector<InstructionIndex> valuesOnlyRead(const Method& method) {
  const auto callsValues = [](const auto& code) {
    return code.opcode == Opcode::invokestatic && code.member().name == "values";
  };
  if (std::ranges::none_of(method.code->instructions, callsValues)) return {};
  const std::optional<ssa::Function> function = ssa::build(method, *method.code);
  if (!function) return {};
  std::vector<bool> isPassedOn(function->nodes.size());
  for (const ssa::Node& user : function->nodes) {
    if (user.is(Opcode::aaload) || user.is(Opcode::arraylength)) continue;
    for (const ssa::Value operand : user.operands) isPassedOn[operand] = true;
  }
  for (const ssa::Block& block : function->blocks)
    ssa::forEachExitUse(block.exit, [&](ssa::Value used) { isPassedOn[used] = true; });
  std::vector<InstructionIndex> calls;
  for (ssa::Value value = 0; value < isPassedOn.size(); ++value) {
    if (callsValues((*function)[value]) && !isPassedOn[value])
      calls.push_back((*function)[value].instruction);
  }
  return calls;
}

bool shareValues(Program& program, Class& type) {
  return rewriteMethods(type, [&](const Method& method, CodeRewriter& rewriter) {
    for (const InstructionIndex at : valuesOnlyRead(method)) {
      const Instruction& call = method.code->instructions[at];
      const Class* owner = enumNamedBy(program, call);
      const std::optional<Instruction> read = readOfAllConstants(owner);
      const Method* values = read ? program.resolveMethod(call.member()) : nullptr;
      if (values == nullptr || !values->code ||
          values->descriptor != methodDescriptor({}, read->member().descriptor))
        continue;
      const MemberRef shared =
          addSyntheticMethod(program.edit(*owner), "values", values->descriptor, {*read, {Opcode::areturn}},
                             values->code->instructions.front().origin, Flag::Public);
      rewriter.replace(at, {naming(Opcode::invokestatic, shared)});
    }
  });
}

/// `Enum.valueOf(Mode.class, name)`, which is all that the enum's own `valueOf` does.
bool searchValues(Program& program, Class& type) {
  return rewriteMethods(type, [&](const Method& method, CodeRewriter& rewriter) {
    const std::vector<Instruction>& code = method.code->instructions;
    for (InstructionIndex at = 2; at < code.size(); ++at) {
      if (code[at].opcode != Opcode::invokestatic || code[at].member().owner != "java/lang/Enum" ||
          !isPush(code[at - 2].opcode) || !(isLocalLoad(code[at - 1].opcode) || isPush(code[at - 1].opcode)))
        continue;
      const auto* named = std::get_if<ClassConstant>(&code[at - 2].constant());
      const Class* owner = named != nullptr ? program.classes().find(named->name) : nullptr;
      const std::optional<Instruction> read = readOfAllConstants(owner);
      if (!read) continue;
      std::int32_t longest = 0;
      for (const Field& field : owner->fields) {
        if (field.flags.has(Flag::Enum))
          longest = std::max(longest, static_cast<std::int32_t>(field.name.view().size()));
      }
      const Instruction values = naming(Opcode::invokestatic, owner->name.view(), "values",
                                        methodDescriptor({}, read->member().descriptor).view());
      rewriter.replace(at - 2, {owner == &type ? *read : values});
      rewriter.replace(at, {Instruction::push(longest),
                            naming(Opcode::invokestatic, "jopt/supplement/Sugars", "constantNamed",
                                   "([Ljava/lang/Enum;Ljava/lang/String;I)Ljava/lang/Enum;")});
    }
  });
}

Sequence comparison(const Instruction& ordinal) {
  return {{Opcode::swap}, ordinal, {Opcode::swap}, ordinal, {Opcode::isub}};
}

Instruction ordinalCall() {
  return naming(Opcode::invokevirtual, "java/lang/Enum", "ordinal", "()I");
}

bool readOrdinals(Program& program, Class& type) {
  // The fields come first, since they change the constructors.
  std::map<Symbol, MemberRef> fields;
  for (const Method& method : type.methods) {
    const std::shared_ptr<const Code> code = method.code;
    for (const Instruction& call : code ? std::span(code->instructions) : std::span<const Instruction>()) {
      const Class* owner = enumNamedBy(program, call);
      if (owner == nullptr || !callsOrdinal(call)) continue;
      if (const std::optional<MemberRef> field = ordinalFieldOf(program.edit(*owner)))
        fields[call.member().owner] = *field;
    }
  }
  return replaceInstructions(type, [&](const Instruction& call) -> Replacement {
    if (call.opcode != Opcode::invokevirtual) return std::nullopt;
    const MemberRef& named = call.member();
    if (named.name == "compareTo" && named.descriptor == "(Ljava/lang/Enum;)I" &&
        program.isSubtype(named.owner, Symbol("java/lang/Enum")))
      return comparison(ordinalCall());
    if (!callsOrdinal(call) || !fields.contains(named.owner)) return std::nullopt;
    return {{naming(Opcode::getfield, fields.at(named.owner))}};
  });
}

}  // namespace

bool desugarEnumCalls(Program& program, Class& type) {
  bool changed = searchValues(program, type);
  changed |= shareValues(program, type);
  return readOrdinals(program, type) || changed;
}

bool addEnumComparison(const Program& program, Class& type) {
  const MemberRef compareTo{Symbol("java/lang/Comparable"), Symbol("compareTo"),
                            Symbol("(Ljava/lang/Object;)I"), true};
  if (!isEnum(type) || type.isJoptOutput ||
      type.findMethod(compareTo.name, compareTo.descriptor) != nullptr ||
      !anyInstruction(program, [&](const Instruction& call) {
        return call.opcode == Opcode::invokeinterface && call.member() == compareTo;
      }))
    return false;
  Sequence body{Instruction::load(Type::Reference, 0), Instruction::load(Type::Reference, 1),
                naming(Opcode::checkcast, type.name)};
  append(body, comparison(ordinalCall()));
  body.push_back({Opcode::ireturn});
  addMethod(type, compareTo.name, compareTo.descriptor, {Flag::Public, Flag::Bridge}, std::move(body), {});
  return true;
}

}  // namespace jopt
