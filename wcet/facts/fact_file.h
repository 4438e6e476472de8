#pragma once

#include <filesystem>
#include <functional>

#include "classfile/model/program.h"
#include "support/diagnostics.h"

namespace jopt {

/// Attaches the facts of a flow-fact file. `edit` gives write access to a class of the input or of a library.
/// Throws BadInput, naming the line.
void attachFactFile(const std::filesystem::path& path, Program& program,
                    const std::function<Class&(const Class&)>& edit, Diagnostics& diagnostics);

}  // namespace jopt
