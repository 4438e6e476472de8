#pragma once

#include "tests/support/java.h"

namespace jopt::test {

/// tests/programs/small_runtime, compiled together with programs that need its own classes.
CompiledJava compileWithSmallRuntime(JavaSources sources);

/// The sources of that runtime, with other statements for what it does on a fault of the hardware.
JavaSources smallRuntimeWhoseFaults(const std::string& statements);

/// The small runtime with tests/programs/small_threads.
CompiledJava compileWithThreads(JavaSources sources);

/// The same with `t.Ticks`, which takes interrupts.
const CompiledJava& smallRuntime();

}  // namespace jopt::test
