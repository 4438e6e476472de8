#include "prepare/mend/null_throws.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "analysis/calls/caught_faults.h"
#include "ir/ssa/builder.h"
#include "prepare/legalize/snippet.h"
#include "prepare/mend/application_code.h"
#include "targets/description/description.h"

namespace jopt {
namespace {

bool mayThrowNull(const Method& method) {
  if (std::ranges::count(method.code->instructions, Opcode::athrow, &Instruction::opcode) == 0) return false;
  const std::optional<ssa::Function> function = ssa::build(method, *method.code);
  return !function || std::ranges::any_of(function->blocks, [&](const ssa::Block& block) {
    if (block.exit.opcode != Opcode::athrow) return false;
    const ssa::Node& thrown = (*function)[block.exit.operands[0]];
    return thrown.kind != ssa::NodeKind::Caught && !thrown.is(Opcode::new_);
  });
}

/// The exception that the runtime holds ready for the fault of the hardware.
const Field* readyException(const Program& program, const Target& target) {
  const Class* owner = program.findClass(target.description().image->faultClass);
  if (owner == nullptr) return nullptr;
  const auto found = std::ranges::find_if(owner->fields, [](const Field& field) {
    return field.isStatic() && field.descriptor == "Ljava/lang/NullPointerException;";
  });
  return found == owner->fields.end() ? nullptr : &*found;
}

}  // namespace

CodeRewriter::Sequence nullThrowPrologue(const CallGraph& calls, const Target& target) {
  const auto catches = [](const Method* method) {
    return (faultsCaughtIn(*method->code) & fault::null) != 0;
  };
  const auto throws = [&](const Method* method) {
    return !calls.semantics().isRuntimeClass(method->owner) && mayThrowNull(*method);
  };
  const std::vector<const Method*> code = codeRunByApplication(calls);
  const Field* exception = readyException(calls.program(), target);
  if (exception == nullptr || std::ranges::none_of(code, catches) || std::ranges::none_of(code, throws))
    return {};

  Snippet prologue;
  prologue.add({Instruction::load(Type::Reference, 0)}).jump(Opcode::ifnonnull, "ordinary");
  prologue.add(
      {{.opcode = Opcode::getstatic, .symbolic = exception->ref()}, Instruction::store(Type::Reference, 0)});
  return prologue.label("ordinary").finish();
}

}  // namespace jopt
