#pragma once

#include "analysis/reach/reachability.h"

namespace jopt {

/// Marks what Java's serialization uses of a class that can have instances, and all that the identifier of
/// its serial form depends on. If `mayBeRead`, a stream can bring instances that the program never makes.
void keepSerialForm(Reachability& reach, const Class& type, bool mayBeRead);

}  // namespace jopt
