#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace jopt {

/// A rule in the syntax that Make and Ninja share. Throws BadInput for a path that it cannot spell.
std::string dependencyRule(const std::filesystem::path& target,
                           const std::vector<std::filesystem::path>& inputs);

}  // namespace jopt
