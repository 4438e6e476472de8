#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/commands/command_line.h"

namespace jopt {

struct Job {
  std::string name;
  CommandLine line;
  int lineInFile = 0;
};

/// The jobs of a batch file in its order, with each matrix multiplied out. Throws BadInput with the line.
std::vector<Job> readJobFile(const std::filesystem::path& file);

}  // namespace jopt
