#pragma once

#include "classfile/model/flow_facts.h"

namespace jopt {

/// Adds the `later` facts. Each takes the place of those of the same kind about the same subject, so that it
/// can correct them.
void overrideFacts(FlowFacts& facts, const FlowFacts& later);
void overrideFacts(MemberFacts& facts, const MemberFacts& later);

}  // namespace jopt
