#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "classfile/program.h"
#include "support/diagnostics.h"

namespace jopt {

class FactBinder;

/// The files that flow facts were taken from. Library classes get their facts when they load, so the list
/// can grow for as long as the program is in use.
class FactFiles {
 public:
  FactFiles() = default;
  explicit FactFiles(std::shared_ptr<const FactBinder> binder) : binder_(std::move(binder)) {}

  /// Sorted. A source without annotations counts too, since it may get one.
  std::vector<std::filesystem::path> read() const;

 private:
  std::shared_ptr<const FactBinder> binder_;
};

/// The first file on the source path that is the class's source, or an empty path.
std::filesystem::path findSource(const Class& owner, const std::vector<std::filesystem::path>& sourcePaths);

/// Attaches the facts in the sources' annotations and in the flow-fact files to the program. Call it before
/// any code is rewritten. Code that already carries facts takes no annotations. A fault in a flow-fact file
/// throws BadInput; one in an annotation stays with its method as a FactDefect.
FactFiles bindFlowFacts(Program& program, const std::vector<std::filesystem::path>& sourcePaths,
                        const std::vector<std::filesystem::path>& factFiles, Diagnostics& diagnostics);

}  // namespace jopt
