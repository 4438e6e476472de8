#pragma once

#include <string_view>

#include "analysis/usage.h"
#include "targets/target.h"
#include "tests/support/java.h"

namespace jopt::test {

/// A shipped target, loaded once.
const Target& shippedTarget(std::string_view name);

/// A closed program that starts in this class, such as `t/Main`.
inline Usage startingAt(std::string_view mainClass) {
  return {.mainClass = Symbol(mainClass)};
}

/// `sources` with a few classes that have the names of JOP's runtime. They are for analyses to read, and
/// cannot run.
JavaSources withRuntimeNames(JavaSources sources);

}  // namespace jopt::test
