#pragma once

#include "targets/target.h"

namespace jopt {

struct LinkedInstruction {
  MachineOpcode opcode;
  std::uint32_t offset;
};

/// A method as the processor sees it, with one entry for each instruction of its Code.
struct LinkedCode {
  std::vector<LinkedInstruction> instructions;
  unsigned bytes = 0;

  unsigned words() const { return (bytes + 3) / 4; }
};

/// The linker's rewrites of opcodes and lengths. The analysis, the optimizer and the image writer all ask
/// this one model, so what is timed is what is linked. Const members may be called from several threads.
class LinkModel {
 public:
  LinkModel(const Program& program, const Target& target);

  /// Exact for the program as it stood when the method's class was first asked for.
  const LinkedCode& linked(const Method& method) const;

  /// For code that is being tried as the body of a method of `owner`. It takes every ldc to be short.
  LinkedCode linkTrial(Symbol owner, const Code& code) const;
  MachineOpcode opcodeOf(Symbol owner, const Instruction& instruction) const;
};

}  // namespace jopt
