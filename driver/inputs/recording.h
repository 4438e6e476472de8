#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace jopt {

struct RecordedCell {
  std::string text;  ///< With a decimal point, if the file has decimal commas.
  std::string place;
};

/// The cells of a CSV file below the heading, which may follow a title. Empty rows are left out. Throws
/// BadInput.
std::vector<RecordedCell> readColumn(const std::filesystem::path& file, const std::string& heading);

}  // namespace jopt
