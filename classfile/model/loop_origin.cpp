#include "classfile/model/loop_origin.h"

#include <algorithm>

namespace jopt {
namespace {

/// The frame of `origin` that is in the same inlined copy of a method as `frame`, if it has one.
Origin frameBeside(Origin origin, Origin frame) {
  while (origin.known() && (origin.caller() != frame.caller() || origin.method() != frame.method()))
    origin = origin.caller();
  return origin;
}

}  // namespace

void LoopOrigin::add(Opcode opcode, Origin origin, bool leavesLoop) {
  if (!origin.known()) return;
  if (leavesLoop) tests_.push_back(origin);
  if (leavesLoop || isConditionalBranch(opcode) || isInvoke(opcode) || isFieldAccess(opcode) ||
      isArrayLoad(opcode) || isArrayStore(opcode) || opcode == Opcode::iinc)
    work_.push_back(origin);
}

Origin LoopOrigin::find() const {
  if (work_.empty()) return {};
  // The loop belongs to the innermost frame that all its work shares.
  Origin frame = work_.front();
  const auto isInFrame = [&](Origin origin) { return frameBeside(origin, frame).known(); };
  while (frame.caller().known() && !std::ranges::all_of(work_, isInFrame)) frame = frame.caller();

  // `for` and `while` begin with their test, wherever it stands now, and `do` with its work.
  Unrolling unrolling;
  for (const Origin test : tests_) {
    const Origin written = frameBeside(test, frame);
    if (written.known() && written.line() < frame.line()) frame = written;
    if (test.unrolling().factor > unrolling.factor) unrolling = test.unrolling();
  }
  return frame.with(unrolling);
}

}  // namespace jopt
