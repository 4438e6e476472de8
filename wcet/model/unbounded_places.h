#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classfile/model/instruction.h"
#include "support/error.h"

namespace jopt {

/// A fact that would give a place its bound.
struct MissingFact {
  enum class Counts : std::uint8_t { Nothing, BackEdges, Activations };

  std::string line;  ///< Of a flow-fact file. If it counts something, it ends in `N`.
  Counts counts = Counts::Nothing;
  MemberRef method;                              ///< Where a run would show it.
  InstructionIndex instruction = noInstruction;  ///< The header of a loop, or a call.
};

struct UnboundedPlace {
  std::string problem;  ///< It starts with the place.
  std::string remedy;
  std::optional<MissingFact> fact;
};

/// The places that one path through the application's own code leads to.
struct UnboundedGroup {
  std::string path;  ///< Empty for those in an entry.
  std::vector<UnboundedPlace> places;
  /// What rules out the last call of the path, if there is no other way to them.
  std::optional<MissingFact> never;
};

class PlacesWithoutBound : public NoBound {
 public:
  explicit PlacesWithoutBound(std::vector<UnboundedGroup> groups);
  const std::vector<UnboundedGroup>& groups() const { return groups_; }

 private:
  std::vector<UnboundedGroup> groups_;
};

}  // namespace jopt
