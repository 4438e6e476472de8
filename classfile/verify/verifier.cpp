#include "classfile/verify/verifier.h"

#include <fmt/core.h>

#include "classfile/verify/type_inference.h"
#include "support/error.h"
#include "support/parallel.h"

namespace jopt {

std::optional<VerifyFailure> verify(const Program& program, const Method& method, const Code& code) {
  return inferTypes(program, method, code).failure;
}

void verifyInput(const Program& program) {
  std::vector<const Class*> classes;
  for (const auto& [name, type] : program.classes()) classes.push_back(&type);
  parallelFor(classes.size(), [&](std::size_t index) {
    const Class& type = *classes[index];
    for (const Method& method : type.methods) {
      const std::optional<VerifyFailure> failure =
          method.code ? verify(program, method, *method.code) : std::nullopt;
      if (!failure || failure->classIsMissing) continue;
      const std::vector<Instruction>& instructions = method.code->instructions;
      const Origin origin = failure->at < instructions.size() ? instructions[failure->at].origin : Origin();
      throw BadInput(fmt::format("{}: {} fails verification at instruction {}{}: {}",
                                 type.file ? type.file->place : displayName(type.name),
                                 fullName(method.ref()), failure->at,
                                 origin.line() == 0 ? "" : " (" + origin.place() + ")", failure->reason));
    }
  });
}

}  // namespace jopt
