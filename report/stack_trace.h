#pragma once

#include <string>
#include <string_view>

#include "classfile/model/program.h"

namespace jopt {

/// Replaces each frame `at a.B.f(B.java:12)` of optimized code by the frames that the original program would
/// have had. All other text stays as it is.
std::string retraced(const Program& optimized, std::string_view trace);

}  // namespace jopt
