#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "classfile/model/class.h"
#include "support/diagnostics.h"

namespace jopt {

/// The files of all inputs, merged as a class path would merge them.
struct InputFiles {
  std::map<Symbol, Class> classes;
  std::map<std::string, std::string> resources;
  std::string launcher;  ///< That of the first jar with one.
};

/// Throws BadInput.
InputFiles readInputs(const std::vector<std::filesystem::path>& inputs, Diagnostics& diagnostics);

}  // namespace jopt
