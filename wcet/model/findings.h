#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>

#include "analysis/calls/call_graph.h"
#include "wcet/model/call_paths.h"
#include "wcet/model/unbounded_places.h"

namespace jopt {

/// A place without a bound. It counts only if it turns out to lie on a path.
struct BoundObstacle {
  InstructionIndex instruction;
  std::string problem;  ///< It continues the place.
  std::string remedy;   ///< What the user can do.
  std::optional<MissingFact> fact;
};

/// What stands in the way of a bound. Each place and each missing fact is listed once, whatever contexts and
/// entries meet it.
class BoundFindings {
 public:
  explicit BoundFindings(const CallGraph& calls) : calls_(calls) {}

  CallPaths& paths() { return paths_; }
  void noBound(CallPaths::Visit visit, const BoundObstacle& obstacle);
  void badFact(const FactSource& source, const std::string& problem);

  bool empty() const { return unbounded_.empty() && badFacts_.empty(); }
  /// Throws BadInput for the bad facts if there are any, or else PlacesWithoutBound.
  void throwIfAny() const;

 private:
  using Key = std::tuple<Symbol, std::uint32_t, std::string>;

  struct Finding {
    UnboundedPlace place;
    std::vector<CallPaths::Visit> visits;
  };

  std::vector<CallPaths::Call> pathThroughApplication(CallPaths::Visit visit) const;
  std::vector<UnboundedGroup> groups() const;

  const CallGraph& calls_;
  CallPaths paths_;
  std::map<Key, Finding> unbounded_;
  std::set<Key> badFacts_;
};

/// How a flow-fact file names the instruction's line: `a.B.run()V line 12`. Empty if it has none.
std::string lineForFactFile(const MethodShape& shape, InstructionIndex instruction);

}  // namespace jopt
