#pragma once

#include "wcet/model/route_builder.h"

namespace jopt {

/// The arcs that can be reached in one context, whether or not they lead anywhere.
struct WalkedArcs {
  std::vector<Arc> inner;  ///< The start first.
  std::vector<Arc> returning;
  std::vector<Arc> throwing;  ///< An exception leaves the method.
  std::set<Symbol> thrown;
  std::vector<BoundObstacle> obstacles;
};

/// Has the builder make the routes of the callees on the way.
WalkedArcs walkArcs(RouteBuilder& builder, const PathContext& path);

}  // namespace jopt
