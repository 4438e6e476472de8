#include "symbolic/machine/build.h"

#include <fmt/core.h>

#include "classfile/format/code_hash.h"
#include "classfile/model/descriptor.h"

namespace jopt::symbolic {
namespace {

/// By the jumps back, which is right for what a compiler writes. It only orders the search.
std::optional<bool> wayOutOfLoop(const Code& code, InstructionIndex at) {
  const InstructionIndex target = code.instructions[at].target;
  if (target <= at) return false;
  for (InstructionIndex latch = at + 1; latch < target; ++latch) {
    if (code.instructions[latch].target <= at) return true;
  }
  // A `break` is a jump over a goto.
  const Instruction& next = code.instructions[at + 1];
  const bool skipsExit = target == at + 2 && next.opcode == Opcode::goto_ && next.target > target;
  for (InstructionIndex latch = target; skipsExit && latch < next.target; ++latch) {
    if (code.instructions[latch].target <= at) return false;
  }
  return std::nullopt;
}

}  // namespace

MemberRef subjectOf(const Constant& linked) {
  const auto* dynamic = std::get_if<Shared<DynamicRef>>(&linked);
  const std::string_view name = dynamic != nullptr ? (*dynamic)->name.view() : "constant";
  return {{},
          Symbol(fmt::format("{}#{:x}", name, stableHashOf(linked))),
          dynamic != nullptr ? (*dynamic)->descriptor : descriptorOfClass(objectClassName())};
}

const Link& Linker::linkOf(Symbol user, const Code& code, InstructionIndex at) {
  const Instruction& instruction = code.instructions[at];
  const auto [entry, isNew] = links_.try_emplace(&instruction);
  Link& link = entry->second;
  if (!isNew) return link;
  if (isConditionalBranch(instruction.opcode)) {
    link.leavesLoopIf = wayOutOfLoop(code, at);
    return link;
  }
  link.detectsNull = facts_.detectsNull(user, instruction);
  if (instruction.opcode == Opcode::new_) link.initialised = instruction.className();
  if (isFieldAccess(instruction.opcode)) linkField(link, instruction);
  if (isInvoke(instruction.opcode) || instruction.opcode == Opcode::invokedynamic)
    linkCall(link, user, instruction);
  if (!link.initialised.empty() && !facts_.mayStartInitialiser(build.method.owner, link.initialised))
    link.initialised = {};
  return link;
}

const Field* Linker::fieldAt(const Place& place) const {
  const auto [field, isNew] = fields_.try_emplace(&place);
  if (isNew && place.load == Opcode::nop) field->second = build.program.resolveField(place.field);
  return field->second;
}

void Linker::linkField(Link& link, const Instruction& instruction) {
  static const Conduct unseen{.mayThrow = true};
  const MemberRef& named = instruction.member();
  const bool isStore = instruction.opcode == Opcode::putfield || instruction.opcode == Opcode::putstatic;
  link.field = build.program.resolveField(named);
  link.place = &sources_.placeOf(
      link.field != nullptr ? link.field->ref() : MemberRef{named.owner, named.name, named.descriptor});
  link.access = link.field != nullptr ? facts_.ofAccess(*link.field, isStore) : &unseen;
  if (link.field != nullptr && link.field->isStatic()) link.initialised = link.field->owner;
}

void Linker::linkCall(Link& link, Symbol user, const Instruction& instruction) {
  if (instruction.opcode == Opcode::invokedynamic) {
    const DynamicRef& site = instruction.callSite();
    link.subject = subjectOf(Shared(site));
    link.conduct.mayThrow = true;
    return;
  }
  const MemberRef& named = instruction.member();
  const Program& program = build.program;
  link.keepsBits = facts_.keepsBits(named);
  const Method* resolved = link.resolved = program.resolveMethod(named);
  if (instruction.opcode == Opcode::invokespecial) {
    link.direct = program.selectSpecial(*program.findClass(user), named);
  } else if (resolved != nullptr && (resolved->isStatic() || resolved->isPrivate())) {
    link.direct = resolved;
  }
  const bool isVirtual =
      instruction.opcode == Opcode::invokevirtual || instruction.opcode == Opcode::invokeinterface;
  link.subject = link.direct != nullptr
                     ? facts_.nameOf(*link.direct)
                     : MemberRef{isVirtual ? Symbol() : named.owner, named.name, named.descriptor};
  link.conduct = facts_.ofCall(user, instruction, link.direct);
  if (instruction.opcode == Opcode::invokestatic && resolved != nullptr) link.initialised = resolved->owner;
}

}  // namespace jopt::symbolic
