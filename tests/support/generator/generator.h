#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "classfile/model/code.h"

namespace jopt::test {

enum class Flavour {
  Firmware,  ///< Uses no library class, never throws, and has a bound for each loop.
  Jvm,       ///< Adds faults, handlers, locks, floating point, recursion and lazy class initialisation.
  System,    ///< Needs the small runtime, and so runs only in the simulator. `main` prints the checksum.
};

/// One source file, `Main.java`, that depends on the seed and the flavour alone. `static int run(int, int,
/// long)` ends soon for any arguments. `static int probe()` calls it a few times and gives a checksum of all
/// that happened.
struct GeneratedProgram {
  std::string package;
  std::string source;
  std::map<std::string, Code> bodies;  ///< They replace those of the methods of Main with these names.
  int release = 8;                     ///< The least that it compiles for.
  bool hasBound = true;                ///< As Firmware.

  std::string fileName() const { return package + "/Main.java"; }
};

using Generator = GeneratedProgram (*)(std::uint64_t seed, Flavour flavour);

/// A few long methods over objects, arrays and calls.
GeneratedProgram generateProgram(std::uint64_t seed, Flavour flavour);

/// A hundred methods of two to five statements on one or two variables. Their constants and their arguments
/// lie next to each other, so that each comparison goes both ways and each assignment shows in the result.
GeneratedProgram generateTinyMethods(std::uint64_t seed, Flavour flavour);

/// All methods of a small grammar, the shortest first. Each seed gives the next hundred.
GeneratedProgram enumerateMethods(std::uint64_t seed, Flavour flavour);

/// All control-flow graphs of up to four blocks, irreducible ones too. Each seed gives the next hundred, and
/// after the last they come again with other work in their blocks.
GeneratedProgram enumerateShapes(std::uint64_t seed, Flavour flavour);

/// A main program and a partner that share memory, locks and a device. The partner is a thread on a Jvm, and
/// the timer's interrupt in a System.
GeneratedProgram generateSkeleton(std::uint64_t seed, Flavour flavour);

/// Firmware with enums, lambdas, records, default methods and the other constructs that JOP has only by
/// desugaring. It has switches on patterns if the compiler on the path knows them.
GeneratedProgram generateModernJava(std::uint64_t seed, Flavour flavour);

/// A System of interfaces, containers and strings, in which the loops of `run` depend on what the
/// initialiser, the set-up, earlier calls and an interrupt have stored. Only those with an odd seed take
/// interrupts, and what they print depends on time.
GeneratedProgram generateObjects(std::uint64_t seed);

/// Firmware with flow facts of every kind, all true and most of them tight, in nested loops and calls.
GeneratedProgram generateFlowFacts(std::uint64_t seed, Flavour flavour);

}  // namespace jopt::test
