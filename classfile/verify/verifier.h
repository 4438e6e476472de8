#pragma once

#include <optional>
#include <string>

#include "classfile/model/program.h"

namespace jopt {

struct VerifyFailure {
  InstructionIndex at;
  std::string reason;
  bool classIsMissing = false;  ///< The code may be right, but a class that would tell is not there.
};

/// Type-checks `code` as the body of `method`, as the JVM's verifier would with the frames that the writer
/// computes.
std::optional<VerifyFailure> verify(const Program& program, const Method& method, const Code& code);

/// Throws BadInput for the first method of the input that fails, other than for a missing class.
void verifyInput(const Program& program);

}  // namespace jopt
