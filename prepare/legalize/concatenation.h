#pragma once

#include "classfile/model/class.h"

namespace jopt {

/// Replaces each invokedynamic that concatenates strings by a call of a new method that uses a StringBuilder.
/// Returns whether there was one.
bool desugarConcatenation(Class& type);

}  // namespace jopt
