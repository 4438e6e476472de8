#pragma once

#include <string>
#include <vector>

#include "tests/support/java.h"

namespace jopt::test {

using Words = std::vector<std::string>;

Words joined(Words first, const Words& second);

/// The controller in examples/quadcopter.
const CompiledJava& compiledDemo();

/// A command line for the controller, with its classes, its sources, its main class and its entry.
Words onDemo(const std::string& command, const Words& options = {});

/// What jopt printed to standard output. The test fails unless the status is 0.
std::string outputOfJopt(const Words& words, const std::filesystem::path& folder = {});

}  // namespace jopt::test
