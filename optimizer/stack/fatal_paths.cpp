#include "optimizer/stack/fatal_paths.h"

#include <algorithm>
#include <iterator>

#include "analysis/reach/reachability.h"
#include "classfile/model/descriptor.h"
#include "targets/description/description.h"

namespace jopt {

FatalPaths::FatalPaths(const Context& context) : context_(context) {
  if (context.calls.reachability().isOpen()) caughtClasses_.insert(objectClassName());
  for (const Method* method : context.calls.methods()) {
    for (const ExceptionHandler& row : method->code->handlers) {
      if (!row.catchType.empty()) caughtClasses_.insert(row.catchType);
    }
  }
}

/// Whether the instruction is the `new` of a `throw new`.
bool FatalPaths::startsUncaughtThrow(const Code& code, InstructionIndex at) const {
  if (code.instructions[at].opcode != Opcode::new_) return false;
  const Symbol thrown = code.instructions[at].className();
  const auto constructor =
      std::find_if(code.instructions.begin() + at, code.instructions.end(), [&](const Instruction& call) {
        return call.opcode == Opcode::invokespecial && call.member().owner == thrown &&
               call.member().name == "<init>";
      });
  return constructor != code.instructions.end() && std::next(constructor)->opcode == Opcode::athrow &&
         std::ranges::none_of(caughtClasses_,
                              [&](Symbol caught) { return context_.program.isSubtype(thrown, caught); });
}

std::vector<bool> FatalPaths::findSurvivable(const Method& method, const Code& code) const {
  const bool isOfApplication = !context_.calls.semantics().isInRuntimePackage(method.owner);
  std::vector<bool> survivable(code.instructions.size(), isOfApplication);
  const RuntimeContract& runtime = context_.target.description().runtime;
  std::vector<InstructionIndex> pending{0};
  for (const ExceptionHandler& row : code.handlers) pending.push_back(row.handler);
  while (!pending.empty()) {
    const InstructionIndex at = pending.back();
    pending.pop_back();
    const Instruction& instruction = code.instructions[at];
    const bool givesUp = method.owner == runtime.handlerClass && isInvoke(instruction.opcode) &&
                         runtime.isFailure(instruction.member());
    if (survivable[at] || givesUp || startsUncaughtThrow(code, at)) continue;
    survivable[at] = true;
    forEachTarget(instruction, [&](InstructionIndex next) { pending.push_back(next); });
    if (fallsThrough(instruction.opcode)) pending.push_back(at + 1);
  }
  return survivable;
}

}  // namespace jopt
