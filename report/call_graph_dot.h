#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "report/setting.h"
#include "wcet/wcet.h"

namespace jopt {

/// The calls below one root: a worst-case path, or what a run did.
struct CallTree {
  PathNode root;
  std::uint64_t slack = 0;
};

struct GraphStyle {
  enum class Measure { Cycles, Calls, AllocatedWords };

  Measure measure = Measure::Cycles;  ///< What colours and prunes.
  bool edgeForEachSite = false;
  /// A leaf goes unless it costs more than both of these.
  std::uint64_t threshold = 0;
  std::uint64_t thresholdHundredthsOfPercent = 0;
};

/// The trees merged into one graph with a node for each method, in Graphviz's language. A total counts each
/// cycle once, however many edges or recursive calls lead to it.
std::string callGraphDot(const Setting& setting, const std::vector<CallTree>& trees, const GraphStyle& style);

}  // namespace jopt
