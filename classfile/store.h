#pragma once

#include <cstdint>
#include <filesystem>

#include "classfile/program.h"
#include "support/diagnostics.h"

namespace jopt {

/// Writes the classes and resources: as a jar if `output` ends in `.jar` or `.zip`, and otherwise as a
/// folder. The bytes depend on the program alone, and a failure leaves an existing output as it was.
void storeProgram(const Program& program, const std::filesystem::path& output, Diagnostics& diagnostics);

/// The summed `code_length` that storeProgram would write. Unlike codeLength, it counts ldc_w and far jumps.
std::uint64_t writtenCodeSize(const Program& program);
std::uint64_t writtenCodeSize(const Program& program, const Class& type);

}  // namespace jopt
