#pragma once

#include <string>

#include "targets/target.h"

namespace jopt {

/// The description as it was written, comments included, with the user's settings added at its end.
std::string descriptionAsXml(const Target& target);

/// A description that extends the target's, and sets each parameter to the value that it has.
std::string boardTemplateOf(const Target& target);

}  // namespace jopt
