#pragma once

#include <filesystem>
#include <vector>

#include "classfile/model/program.h"
#include "support/diagnostics.h"

namespace jopt {

/// The first file on the source path that is the class's source, or an empty path.
std::filesystem::path findSource(const Class& owner, const std::vector<std::filesystem::path>& sourcePaths);

/// Attaches the facts in the sources' annotations and in the flow-fact files to the program. Call it before
/// any code is rewritten. Code that already carries facts takes no annotations. A fault in a flow-fact file
/// throws BadInput; one in an annotation stays with its method as a FactDefect.
void bindFlowFacts(Program& program, const std::vector<std::filesystem::path>& sourcePaths,
                   const std::vector<std::filesystem::path>& factFiles, Diagnostics& diagnostics);

}  // namespace jopt
