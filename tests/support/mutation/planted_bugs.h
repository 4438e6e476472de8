#pragma once

#include <span>
#include <string>
#include <vector>

namespace jopt::test {

/// A mistake that the authors of the optimizer could make, or once made.
struct PlantedBug {
  /// `right` stands once in `file`. It is a statement if it ends in a semicolon, and else an expression.
  struct Edit {
    std::string file;
    std::string right;
    std::string wrong;
  };

  std::string name;
  std::vector<Edit> edits;
};

/// A bug is never taken out because the self-check misses it. Bugs that only spoil the tables of the
/// whole-program analyses do not belong here, as the self-check trusts those.
std::span<const PlantedBug> plantedBugs();

}  // namespace jopt::test
