#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace jopt {

struct Limits {
  unsigned methodBytes;    ///< As linked.
  unsigned argumentWords;  ///< With the receiver.
  unsigned localWords;     ///< Beyond the arguments.
  unsigned stackWords;     ///< For a whole chain of calls.
  unsigned frameWords;     ///< What each frame takes beyond its locals and operands.
  unsigned instanceWords;  ///< With inherited fields.
};

struct MethodCache {
  enum class Policy { Fifo, Lru, AlwaysMiss, AlwaysHit };
  Policy policy = Policy::AlwaysHit;
  unsigned bytes = 0;
  unsigned blocks = 0;

  /// The blocks that a method of this many words takes.
  unsigned blocksFor(unsigned words) const { return blocks == 0 ? 0 : words / (bytes / 4 / blocks) + 1; }
};

/// What stands in for a software bytecode's handler when the runtime is not among the inputs.
struct StatedHandler {
  std::uint64_t cycles;               ///< Its body and its return, with every cache access a hit.
  std::vector<unsigned> methodWords;  ///< The handler, and then all that it can call.
  /// What it costs beyond that for each pair of a lookupswitch, or each superclass of the object of a type
  /// test.
  std::uint64_t cyclesPerStep = 0;
  unsigned innerCalls = 0;  ///< The most calls, direct or not, that one execution makes.
  unsigned stackWords = 0;  ///< Beyond the operands of the bytecode.
};

/// A value of a description that `--set` can change.
struct Parameter {
  std::string name;
  std::string value;
  std::string meaning;
};

/// What sets a small processor apart from a JVM. Code asks for the one that it depends on. A description does
/// not state them: they follow from whether it has an image and reflection.
struct Traits {
  bool runsOnJdk = false;         ///< See Semantics.
  bool timeIsObservable = false;  ///< See Semantics.
  bool timingIsExact = false;     ///< Its costs are the hardware's, and no guesses.
  bool stackIsSmall = false;      ///< A few more words in a frame can make it overflow.
  /// Locals start with what earlier frames left, and the collector takes any word that fits for a reference.
  bool collectorSeesLeftovers = false;
  bool indicesWrap = false;     ///< Only the low 23 bits of an index count, for elements of one word.
  bool runsOnlyJava5 = false;   ///< Newer code is desugared for it.
  bool hasKnownFaults = false;  ///< Those that prepare/mend/ works around.
};

}  // namespace jopt
