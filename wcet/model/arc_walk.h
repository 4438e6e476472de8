#pragma once

#include "wcet/model/route_builder.h"

namespace jopt {

/// Has the builder make the routes of the callees on the way.
WalkedArcs walkArcs(RouteBuilder& builder, const PathContext& path);

}  // namespace jopt
