#pragma once

#include <cstdint>
#include <string>

namespace jopt::test {

enum class Flavour {
  Firmware,  ///< Uses no library class, never throws, and has a bound for each loop.
  Jvm,       ///< Adds faults, handlers, locks, floating point, recursion and lazy class initialisation.
};

/// One source file, `Main.java`, that depends on the seed and the flavour alone. `static int run(int, int,
/// long)` ends soon for any arguments. `static int probe()` calls it a few times and gives a checksum of all
/// that happened.
struct GeneratedProgram {
  std::string package;
  std::string source;

  std::string fileName() const { return package + "/Main.java"; }
};

using Generator = GeneratedProgram (*)(std::uint64_t seed, Flavour flavour);

/// A few long methods over objects, arrays and calls.
GeneratedProgram generateProgram(std::uint64_t seed, Flavour flavour);

/// A hundred methods of two to five statements on one or two variables. Their constants and their arguments
/// lie next to each other, so that each comparison goes both ways and each assignment shows in the result.
GeneratedProgram generateTinyMethods(std::uint64_t seed, Flavour flavour);

/// Firmware with flow facts of every kind, all true and most of them tight, in nested loops and calls.
GeneratedProgram generateFlowFacts(std::uint64_t seed, Flavour flavour);

}  // namespace jopt::test
