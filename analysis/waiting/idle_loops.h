#pragma once

#include "analysis/waiting/field_roles.h"

namespace jopt {

/// Whether a count ends the loop and its rounds, with all that they call, achieve nothing by their writes.
/// They may step counters, write dummy fields, store constants, and send a signal that is the same in each
/// round or that toggles. The function must be as it was built.
bool isIdleLoop(const CallGraph& calls, const Contacts& contacts, const FieldRoles& roles,
                const LoopValues& loop);

}  // namespace jopt
