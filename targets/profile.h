#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "classfile/model/program.h"

namespace jopt {

struct BranchCounts {
  std::uint64_t taken = 0;
  std::uint64_t notTaken = 0;
  bool operator==(const BranchCounts&) const = default;
};

struct SwitchCounts {
  std::map<std::int32_t, std::uint64_t> keys;  ///< Of the keys that the switch lists.
  std::uint64_t others = 0;
  bool operator==(const SwitchCounts&) const = default;
};

/// What one method did in a run. Instructions that never ran are absent from the maps.
struct MethodProfile {
  std::uint64_t fingerprint = 0;  ///< Of the code that ran.
  std::uint64_t calls = 0;
  std::vector<std::uint64_t> counts;  ///< For each instruction.
  std::map<InstructionIndex, BranchCounts> branches;
  std::map<InstructionIndex, SwitchCounts> switches;
  /// By the class of the receiver, for virtual and interface calls.
  std::map<InstructionIndex, std::map<Symbol, std::uint64_t>> receivers;
  /// By header, the most back edges that one entry of each loop took.
  std::map<InstructionIndex, std::uint64_t> loops;
  bool operator==(const MethodProfile&) const = default;
};

/// One call stack. Its costs leave out those of the stacks that continue it, and hold the invoke and the
/// return of its own method.
struct StackProfile {
  static constexpr std::uint32_t noCaller = UINT32_MAX;

  std::uint32_t caller = noCaller;            ///< An earlier position in Profile::stacks.
  InstructionIndex callSite = noInstruction;  ///< In the caller's code.
  MemberRef method;
  std::uint64_t calls = 0;
  std::uint64_t cycles = 0;
  std::uint64_t cacheMisses = 0;
  std::uint64_t missCycles = 0;  ///< A part of `cycles`.
  std::uint64_t allocatedWords = 0;
  std::uint64_t reloadCycles = 0;  ///< The part of `missCycles` that loads the caller on a return.
  bool operator==(const StackProfile&) const = default;
};

/// The counts of a run, of code as it is once it has been prepared for the target.
class Profile {
 public:
  /// Throws BadInput.
  static Profile read(const std::filesystem::path& file);
  std::string toJson() const;

  /// Null if the method never ran, or ran with other code.
  const MethodProfile* find(const Method& method) const;
  /// The methods that ran with other code than the program has, or that it lacks.
  std::vector<MemberRef> staleMethods(const Program& program) const;

  /// Depends on the instructions and the handlers, and not on lines or flow facts.
  static std::uint64_t fingerprintOf(const Code& code);

  bool operator==(const Profile&) const = default;

  std::map<MemberRef, MethodProfile> methods;
  std::vector<StackProfile> stacks;
};

}  // namespace jopt
