#include "prepare/mend/handlers.h"

#include <functional>
#include <string>

#include "prepare/mend/array_tests.h"
#include "prepare/mend/division.h"
#include "prepare/mend/fault_cause.h"
#include "prepare/mend/null_throws.h"
#include "targets/description/description.h"
#include "targets/linker/linker.h"

namespace jopt {
namespace {

constexpr std::string_view sealMark = "sealed";
constexpr std::string_view causeMark = "mended$cause";

}  // namespace

bool mendHandlers(Program& program, const Target& target, const Usage& usage) {
  if (!hasRuntime(program, target)) return false;
  const Class& handlers = *program.findClass(target.description().runtime.handlerClass);
  if (hasMark(handlers, sealMark)) return false;

  Patches patches;
  const auto mend = [&](Opcode opcode, const std::function<void(const Method&, CodeRewriter&)>& edit) {
    const Method* handler = target.semantics().softwareHandler(program, {.opcode = opcode});
    const std::string mark = "mended$" + std::string(nameOf(opcode));
    if (handler == nullptr || hasMark(handlers, mark)) return;
    CodeRewriter rewriter(*handler->code);
    edit(*handler, rewriter);
    patches.replaceCode(*handler, rewriter);
    patches.addMark(handlers.name, mark);
  };

  const CallGraph calls(program, target.semantics(), usage);
  for (const Opcode opcode : faultyDivisionsOf(calls))
    mend(opcode, [&](const Method&, CodeRewriter& rewriter) { rewriter.prepend(divisionPrologue(opcode)); });
  if (const CodeRewriter::Sequence prologue = nullThrowPrologue(calls, target); !prologue.empty())
    mend(Opcode::athrow, [&](const Method&, CodeRewriter& rewriter) { rewriter.prepend(prologue); });
  if (!hasMark(handlers, causeMark) && clearStaleCauses(calls, target, patches))
    patches.addMark(handlers.name, std::string(causeMark));
  const ArrayTests tests = findArrayTests(calls);
  for (const Opcode opcode : tests.opcodes) {
    mend(opcode, [&](const Method& handler, CodeRewriter& rewriter) {
      mendTypeTest(opcode, handler, tests, target, rewriter);
    });
  }
  if (!tests.mismatches.empty()) {
    mend(Opcode::anewarray, [&](const Method& handler, CodeRewriter& rewriter) {
      tagNewArrays(handler, target, rewriter);
      unfoldMatrices(calls, tests, patches);
    });
  }
  return std::move(patches).applyTo(program);
}

void sealHandlers(Program& program, const Target& target, const Usage& usage) {
  const Symbol handlers = target.description().runtime.handlerClass;
  if (!usage.isClosed() || !program.classes().contains(handlers) || !hasRuntime(program, target)) return;
  Patches patches;
  patches.addMark(handlers, std::string(sealMark));
  std::move(patches).applyTo(program);
}

void mendLibraryHandlers(Program& program, const Target& target, const Usage& usage) {
  if (!program.classes().contains(target.description().runtime.handlerClass))
    mendHandlers(program, target, usage);
}

}  // namespace jopt
