#pragma once

#include <unordered_set>

#include "analysis/calls/call_graph.h"
#include "classfile/model/code_rewriter.h"
#include "targets/target.h"

namespace jopt {

/// On JOP, a load past the end of an array may fault only after the next one or two bytecodes have run. In
/// `try { x = a[i]; } catch ...` they store rubbish to x, and in `try { return a[i]; } catch ...` they leave
/// the range. Where a handler or a device could tell, `nop`s go after the load and take their place.
class LateFaultPadding {
 public:
  /// Both must outlive it.
  LateFaultPadding(const CallGraph& calls, const Target& target);

  /// Adds the `nop`s that `code` needs as the body of `method`, which may be new to the call graph.
  void pad(const Method& method, const Code& code, CodeRewriter& rewriter) const;

 private:
  bool mayCallerCatch(const Method& method) const { return hasCatcher_ && !uncaught_.contains(method.ref()); }
  bool writesToDevice(const Instruction& instruction) const;
  bool leavesNoTrace(const Method& method, const Code& code, InstructionIndex load,
                     InstructionIndex late) const;
  unsigned nopsAfter(const Method& method, const Code& code, InstructionIndex load, bool mayBeCaught) const;

  const CallGraph& calls_;
  const Target& target_;
  bool hasCatcher_ = false;
  std::unordered_set<MemberRef> uncaught_;  ///< The methods whose index faults no caller catches.
};

/// Pads all code that can run, in libraries too. Returns whether any needed it.
bool padLateFaults(Program& program, const Target& target, const Usage& usage);

}  // namespace jopt
