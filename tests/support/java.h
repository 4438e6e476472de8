#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace jopt::test {

/// Java text by file name, such as `t/Main.java`.
using JavaSources = std::map<std::string, std::string>;

enum class Compiler { Javac, Ecj };

struct CompiledJava {
  std::filesystem::path sources;
  std::filesystem::path classes;
};

/// The result is kept in the build folder and shared between tests, so treat it as read-only. Starting javac
/// is what takes the time: let the cases of a test file share one program.
CompiledJava compileJava(const JavaSources& sources,
                         const std::vector<std::string>& flags = {"--release", "8", "-g"},
                         Compiler compiler = Compiler::Javac);

/// The Java files below a folder, which is relative to the project's root.
JavaSources sourcesIn(const std::filesystem::path& folder);

/// The classes of a stand-in for JOP's `Native`, with which a JVM runs jopt's own arithmetic.
const std::filesystem::path& nativesForJvm();

/// Runs a class on the JVM, which verifies all that it loads.
Outcome runJava(const std::string& classPath, const std::string& mainClass,
                const std::vector<std::string>& arguments = {});

}  // namespace jopt::test
