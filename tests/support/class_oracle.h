#pragma once

#include <string>
#include <vector>

namespace jopt::test {

/// Runs tests/programs/tools/ClassOracle.java and gives all that it printed. `classPath` is added to its own.
std::string askClassOracle(const std::vector<std::string>& arguments, const std::string& classPath = ".",
                           const std::vector<std::string>& jvmOptions = {});

}  // namespace jopt::test
