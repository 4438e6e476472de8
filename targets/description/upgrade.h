#pragma once

#include "targets/description/elements.h"

namespace jopt {

/// Brings up to date a description that is, or extends, a whole copy of the first release's `jop`. It gets
/// the cycles of faults, and each figure that was too low is corrected unless the user has changed it.
void upgradeFirstRelease(DescriptionText& text);

}  // namespace jopt
