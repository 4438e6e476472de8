#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace jopt {

/// A rule in the syntax that Make and Ninja share. Throws BadInput for a path that it cannot spell.
std::string dependencyRule(const std::filesystem::path& target,
                           const std::vector<std::filesystem::path>& inputs);

/// Ninja 1.11 cuts such a path in two, whatever its spelling. Make reads it well.
bool isMisreadByOldNinja(const std::filesystem::path& path);

}  // namespace jopt
