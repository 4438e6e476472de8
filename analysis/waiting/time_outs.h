#pragma once

#include "analysis/waiting/field_roles.h"

namespace jopt {

/// Whether both a poll and a count can end the loop, whatever else it does. The count may be in a local, a
/// field or an element, and a callee may keep it in a field. The function must be as it was built.
bool isTimeOut(const Contacts& contacts, const FieldRoles& roles, const LoopValues& loop);

}  // namespace jopt
