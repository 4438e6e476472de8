#include "tests/support/mutation/mutant_build.h"

#include <fmt/core.h>

#include <set>
#include <sstream>
#include <thread>
#include <vector>

#include "support/error.h"
#include "support/files.h"
#include "tests/support/mutation/planted_bugs.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace jopt::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view switchHeader = R"(#pragma once
#include <cstdlib>
inline bool isPlanted(int bug) {
  static const char* const chosen = std::getenv("JOPT_PLANTED_BUG");
  static const int number = chosen ? std::atoi(chosen) : -1;
  return bug == number;
}
)";

std::string switched(std::size_t bug, const PlantedBug::Edit& edit) {
  return edit.right.ends_with(';')
             ? fmt::format("if (isPlanted({})) {{ {} }} else {{ {} }}", bug, edit.wrong, edit.right)
             : fmt::format("(isPlanted({}) ? ({}) : ({}))", bug, edit.wrong, edit.right);
}

/// Without hidden folders and build folders.
void copySources(const fs::path& to) {
  fs::create_directories(to);
  for (const fs::path& entry : fs::directory_iterator(sourceFolder())) {
    if (!entry.filename().string().starts_with('.') && !exists(entry / "CMakeCache.txt"))
      fs::copy(entry, to / entry.filename(), fs::copy_options::recursive);
  }
}

/// Those of this build, so that ccache has most of the objects.
std::vector<std::string> cmakeSettings() {
  const std::set<std::string> names{
      "CMAKE_BUILD_TYPE", "CMAKE_CXX_COMPILER",     "CMAKE_CXX_COMPILER_LAUNCHER",
      "CMAKE_CXX_FLAGS",  "CMAKE_EXE_LINKER_FLAGS", "CMAKE_UNITY_BUILD"};
  std::vector<std::string> settings;
  std::istringstream cache(readFile(buildFolder() / "CMakeCache.txt"));
  for (std::string line; std::getline(cache, line);) {
    if (names.contains(line.substr(0, line.find(':')))) settings.push_back("-D" + line);
  }
  return settings;
}

void runOrFail(const std::vector<std::string>& command) {
  const Outcome outcome = runProcess(command);
  ensure(outcome.status == 0, outcome.out + outcome.err);
}

}  // namespace

std::map<std::string, std::string> sourcesWithBugs() {
  std::map<std::string, std::string> sources;
  for (std::size_t bug = 0; bug < plantedBugs().size(); ++bug) {
    for (const PlantedBug::Edit& edit : plantedBugs()[bug].edits) {
      std::string& text = sources[edit.file];
      if (text.empty()) text = "#include \"is_planted.h\"\n" + readFile(sourceFolder() / edit.file);
      const std::size_t at = text.find(edit.right);
      ensure(at != std::string::npos && at == text.rfind(edit.right),
             fmt::format("`{}` stands once in {}, for the bug that {}", edit.right, edit.file,
                         plantedBugs()[bug].name));
      text.replace(at, edit.right.size(), switched(bug, edit));
    }
  }
  return sources;
}

MutantBuild::MutantBuild() : root_(buildFolder() / "mutants") {
  fs::remove_all(root_);
  copySources(root_);
  writeFileAtomically(root_ / "is_planted.h", switchHeader);
  for (const auto& [file, text] : sourcesWithBugs()) writeFileAtomically(root_ / file, text);

  std::vector<std::string> configure = cmakeSettings();
  configure.insert(configure.begin(),
                   {"cmake", "-S", root_, "-B", root_ / "build", "-G", "Ninja", "-DJOPT_TESTS=OFF"});
  runOrFail(configure);
  runOrFail({"env", "CCACHE_BASEDIR=" + root_.string(), "cmake", "--build", root_ / "build", "--target",
             "jopt", "--parallel", std::to_string(std::thread::hardware_concurrency())});

  for (std::size_t bug = 0; bug < plantedBugs().size(); ++bug) {
    writeFileAtomically(
        withBug(bug),
        fmt::format("#!/bin/sh\nJOPT_PLANTED_BUG={} exec timeout 60 \"${{0%/*}}/jopt\" \"$@\"\n", bug));
    fs::permissions(withBug(bug), fs::perms::owner_exec, fs::perm_options::add);
  }
}

fs::path MutantBuild::withBug(std::size_t index) const {
  return root_ / "build" / fmt::format("jopt-{}", index);
}

}  // namespace jopt::test
