#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "classfile/model/program.h"
#include "support/diagnostics.h"

namespace jopt {

struct LoadOptions {
  std::vector<std::filesystem::path>
      inputs;  ///< Jars, folders and class files. Earlier ones hide later ones.
  std::vector<std::filesystem::path> libraries;  ///< Jars, folders and JDK homes.
  /// Whether the program runs on a JVM. If not, the JDK gives only signatures and the code of
  /// `Object.<init>`, and the versioned classes of multi-release jars are mere resources.
  bool runsOnJvm = false;
};

struct LoadedProgram {
  Program program;
  Symbol mainClass;      ///< The manifest's Main-Class as an internal name, or empty.
  std::string launcher;  ///< What stands before the archive in an input jar, such as a script.
};

/// Reads and verifies the inputs. If neither they nor the libraries have java.lang.Object, the JDK of
/// JAVA_HOME or PATH is added. Throws BadInput, naming the file and the fault.
LoadedProgram loadProgram(const LoadOptions& options, Diagnostics& diagnostics);

}  // namespace jopt
