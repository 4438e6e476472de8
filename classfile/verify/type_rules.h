#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "classfile/verify/types.h"

namespace jopt {

/// Thrown inside the verifier, with the reason why code is not well typed.
struct TypeError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What each instruction demands of a frame and does to it (JVMS 4.10.1.9). Breaches are thrown as TypeError.
class TypeRules {
 public:
  TypeRules(const Program& program, const Method& method, const Code& code);

  TypeFrame& frame() { return frame_; }
  unsigned classVersion() const { return owner_.majorVersion; }

  void apply(InstructionIndex at);
  void expectAssignable(const FrameType& value, const FrameType& wanted);

  /// Records that a check was passed over, because the hierarchy of this class is not whole.
  void noteMissing(Symbol className);
  Symbol firstMissing() const { return firstMissing_; }

 private:
  void push(const FrameType& type);
  FrameType popWord();
  FrameType pop(const FrameType& wanted);
  FrameType popReference();
  /// A null, or an array whose element descriptor starts with one of the letters.
  FrameType popArray(std::string_view elementLetters);
  void popArguments(Symbol descriptor);
  void pushResult(Symbol descriptor);
  FrameType& local(unsigned slot);

  void pushConstant(const Instruction& instruction);
  void load(const Instruction& instruction);
  void store(const Instruction& instruction);
  void accessElement(Opcode opcode);
  void shuffle(Opcode opcode);
  void leave(Opcode opcode);
  void accessField(const Instruction& instruction);
  void invoke(const Instruction& instruction);
  void initialize(const MemberRef& constructor);
  void allocate(InstructionIndex at);
  void applyOther(const Instruction& instruction);

  bool isProtectedElsewhere(const MemberRef& member, bool isField) const;
  void checkProtected(const MemberRef& member, bool isField, const FrameType& receiver);
  void needVersion(unsigned version) const;

  const Program& program_;
  const Method& method_;
  const Class& owner_;
  const Code& code_;
  TypeFrame frame_;
  Symbol firstMissing_;
};

}  // namespace jopt
