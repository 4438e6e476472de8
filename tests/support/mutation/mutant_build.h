#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace jopt::test {

/// The text of each file that has a planted bug, by its path in the project. Each bug is switched on at run
/// time. Fails if the text that a bug replaces does not stand exactly once.
std::map<std::string, std::string> sourcesWithBugs();

/// One build of jopt with all planted bugs, made from a copy of the sources below the build folder.
class MutantBuild {
 public:
  MutantBuild();

  /// A program that is jopt with this one of `plantedBugs`, and that gives up after a while.
  std::filesystem::path withBug(std::size_t index) const;

 private:
  std::filesystem::path root_;
};

}  // namespace jopt::test
