#pragma once

#include <filesystem>
#include <vector>

#include "classfile/model/program.h"
#include "support/diagnostics.h"
#include "targets/target.h"

namespace jopt {

/// The first file on the source path that is the class's source, or an empty path.
std::filesystem::path findSource(const Class& owner, const std::vector<std::filesystem::path>& sourcePaths);

/// Attaches the facts in the sources' annotations, in the target and in the flow-fact files to the program.
/// Each of these overrides those before it. Call it before any code is rewritten. Code that already carries
/// facts takes no more. A fault in a flow-fact file throws BadInput; one in an annotation stays with its
/// method as a FactDefect. Returns the lines of the files that were attached.
std::vector<FactSource> bindFlowFacts(Program& program, const Target& target,
                                      const std::vector<std::filesystem::path>& sourcePaths,
                                      const std::vector<std::filesystem::path>& factFiles,
                                      Diagnostics& diagnostics);

}  // namespace jopt
