#pragma once

#include <functional>

#include "symbolic/machine/sources.h"

namespace jopt::symbolic {

/// One of the two versions of a method, with the program that it belongs to.
struct Build {
  const Program& program;
  const Method& method;
  const Code& code;
  /// The code to run for a call of this method, or null if the call stays.
  std::function<const Code*(const Method&)> codeToFollow;
  /// Whether a virtual call is followed for each class that its receiver can have.
  bool followsEachReceiver = false;
};

/// What an instruction names, and what the facts say of it.
struct Link {
  bool detectsNull = false;
  std::optional<bool> leavesLoopIf;  ///< Of a jump.
  Symbol initialised;                ///< The class whose initialiser it may start.
  const Field* field = nullptr;
  const Place* place = nullptr;
  const Conduct* access = nullptr;  ///< Of a field that is not plain.
  // Of a call:
  const Method* resolved = nullptr;
  const Method* direct = nullptr;  ///< What it runs, if that does not depend on the receiver.
  bool keepsBits = false;
  MemberRef subject;  ///< The same in both builds for a call that does the same.
  Conduct conduct;
};

/// Names a call site, a method handle or a dynamic constant by all that it is linked from.
MemberRef subjectOf(const Constant& linked);

/// Links each instruction of a build when it first runs, for all runs.
class Linker {
 public:
  Linker(const Build& linked, Facts& facts, Sources& sources)
      : build(linked), facts_(facts), sources_(sources) {}

  /// `user` is the class that holds the code.
  const Link& linkOf(Symbol user, const Code& code, InstructionIndex at);
  /// Of a place that an instruction has been linked to.
  const Field* fieldAt(const Place& place) const;

  const Build& build;

 private:
  void linkField(Link& link, const Instruction& instruction);
  void linkCall(Link& link, Symbol user, const Instruction& instruction);

  Facts& facts_;
  Sources& sources_;
  std::unordered_map<const Instruction*, Link> links_;
  mutable std::unordered_map<const Place*, const Field*> fields_;
};

}  // namespace jopt::symbolic
