#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace jopt::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
  double seconds = 0;
  long peakKilobytes = 0;
};

/// Runs a program from PATH to its end, in `folder` if one is given.
Outcome runProcess(const std::vector<std::string>& command, const std::filesystem::path& folder = {});

/// Runs the built program.
Outcome runJopt(std::vector<std::string> arguments, const std::filesystem::path& folder = {});

}  // namespace jopt::test
