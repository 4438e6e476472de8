#pragma once

#include <string>
#include <vector>

#include "analysis/calls/call_graph.h"
#include "targets/link_model.h"

namespace jopt {

/// Something that JOP would fail on if it ran.
struct Obstacle {
  const Method* method;
  InstructionIndex at;  ///< noInstruction if it is the method as a whole.
  std::string problem;
  bool isLimit = false;  ///< The code is too large in some way, which optimizing may mend.
};

/// What keeps `method` from running. `linked` is null if it has no code.
std::vector<Obstacle> obstaclesIn(const Program& program, const Target& target, const Method& method,
                                  const LinkedCode* linked);

/// Throws BadInput with the places of those obstacles that the program can reach, if there are any.
void refuseReachable(const std::vector<Obstacle>& obstacles, const CallGraph& calls);

/// The frame that the method's structure asks for beyond the arguments. It leaves out slots that are declared
/// and never used, if they are too many.
unsigned linkedLocalWords(const Method& method, const Limits& limits);

/// System.out or System.err.
bool isConsoleField(const Field& field);

/// The words of an instance, with inherited fields.
unsigned instanceWordsOf(const Program& program, const Class& type);

}  // namespace jopt
