#pragma once

#include <memory>

#include "analysis/semantics.h"

namespace jopt {

struct Description;

/// Answers the analyses' questions from a description.
std::shared_ptr<const Semantics> describedSemantics(std::shared_ptr<const Description> description);

}  // namespace jopt
