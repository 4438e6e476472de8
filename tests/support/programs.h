#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "classfile/model/program.h"
#include "support/diagnostics.h"
#include "tests/support/java.h"

namespace jopt::test {

/// The classes of jars, folders or class files, with the JDK as their library; see LoadOptions::runsOnJvm.
Program loadClasses(const std::vector<std::filesystem::path>& inputs, bool runsOnJvm = false);

/// Writes a jar if the name ends in `.jar`, and else a folder.
void storeProgram(const Program& program, const std::filesystem::path& output, Diagnostics& diagnostics);

/// Compiles and loads.
Program programOf(const JavaSources& sources, bool runsOnJvm = false);

/// A method by the name that a user would type, such as `t.Main.run`.
const Method& methodOf(const Program& program, std::string_view name);

/// All of tests/programs/probes, compiled as they were when measured.
const CompiledJava& compiledProbes();

}  // namespace jopt::test
