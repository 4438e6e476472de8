#pragma once

#include "tests/support/java.h"

namespace jopt::test {

/// The runtime in tests/programs/small_runtime, with `t.Ticks`, a program that needs its classes.
const CompiledJava& smallRuntime();

}  // namespace jopt::test
