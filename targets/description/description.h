#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/semantics.h"
#include "targets/description/arbiter.h"
#include "targets/description/machine_opcode.h"
#include "targets/description/properties.h"

namespace jopt {

/// The cost of one opcode, with the parameters filled in.
struct Timing {
  bool isSoftware = false;
  std::vector<std::uint64_t> paths;  ///< With a cache hit, in the order of the formula.
  std::uint64_t dearest = 0;
  std::uint64_t cyclesPerWord = 0;       ///< Of an instruction that copies.
  std::vector<std::uint64_t> missTable;  ///< By the length of the method. Empty if it loads none.
  /// With several cores, the figures above are for the worst phase.
  std::optional<AccessPattern> accesses;

  /// Past the table, where no method can be linked, the cost goes on as it ended.
  std::uint64_t missCycles(unsigned words) const {
    if (words < missTable.size()) return missTable[words];
    if (missTable.empty()) return 0;
    const std::size_t last = missTable.size() - 1;
    return missTable[last] + (words - last) * (missTable[last] - missTable[last - 1]);
  }
};

/// The cycles of an instruction whose check fails, up to the entry of the fault's handler. Zero where the
/// description gives none: it then takes as long as if it had passed.
struct FaultTiming {
  std::uint64_t null = 0;
  std::uint64_t negativeIndex = 0;
  std::uint64_t pastEnd = 0;
  /// The bytecodes that start within this many cycles of a load past the end still run before its fault.
  std::uint64_t lateCycles = 0;

  /// Without the bytecodes that run before a late fault.
  std::uint64_t dearest() const { return std::max({null, negativeIndex, pastEnd}); }
};

/// A method that the linker replaces by one instruction.
struct NativeMethod {
  MachineOpcode opcode;
  Intrinsic effect;
};

/// A class, or the members of one that have a name, whatever their descriptors.
struct MemberName {
  Symbol owner;  ///< Empty for any class.
  Symbol name;   ///< Empty for any member.

  bool matches(const MemberRef& member) const {
    return (owner.empty() || owner == member.owner) && (name.empty() || name == member.name);
  }
};

/// What the linker does with opcodes. Zero leaves an opcode as it is.
struct Rewrites {
  std::array<MachineOpcode, 4> referenceField{};  ///< For getstatic, putstatic, getfield and putfield.
  std::array<MachineOpcode, 4> twoWordField{};
  MachineOpcode superCall = 0;
  std::map<std::pair<Symbol, Symbol>, NativeMethod> natives;  ///< By class and name.
  std::vector<Symbol> nativeClasses;

  const NativeMethod* findNative(const MemberRef& method) const;
  /// The machine opcode of anything but a super call and an ldc, which depend on their class.
  MachineOpcode opcodeOf(const Instruction& instruction) const;
};

/// What the processor and its runtime rely on.
struct RuntimeContract {
  struct NamedRoot {
    MemberName method;
    bool concurrent;
  };

  Symbol handlerClass;
  std::array<Symbol, 256> handlerNames;  ///< Of the software bytecodes.
  std::vector<std::string> packagePrefixes;
  std::set<std::string, std::less<>>
      classes;  ///< Without their nested classes. If empty, all in the packages.
  std::vector<NamedRoot> roots;
  std::vector<MemberName> pinnedMethods;
  std::vector<Symbol> pinnedLayouts;  ///< Classes whose instance fields stay.
  std::vector<MemberName> fixedCode;
  std::vector<MemberName> failures;  ///< A software bytecode that calls one has failed, or collects garbage.
  std::vector<MemberName> coreStarters;  ///< Without a call of one, the other cores run none of the program.
  std::vector<Symbol> hardwareClasses;
  std::vector<MemberName>
      handleMakers;  ///< They put a device's handle into the statics of the calling class.
  std::vector<MemberName> hardwareArrayMakers;

  bool startsCores(const MemberRef& method) const {
    return std::ranges::any_of(coreStarters, [&](const MemberName& name) { return name.matches(method); });
  }
  bool isFailure(const MemberRef& method) const {
    return std::ranges::any_of(failures, [&](const MemberName& name) { return name.matches(method); });
  }
};

/// The runtime's threads. docs/targets.md explains each member.
struct ThreadContract {
  Symbol owner;  ///< Its constructor takes the thread, its priority, its period and its offset.
  MemberName start;
  std::vector<MemberName> waits;
  MemberName fire;
  MemberName place;
  Symbol eventClass;
  std::vector<Symbol> bodies;
  Symbol schedulerClass;
  Symbol deviceClass;
  std::int64_t periodicPriority = 0;
  std::uint64_t earlyMicroseconds = 0;
  std::uint64_t tickMicroseconds = 0;
  std::uint64_t restoreWords = 0;
  std::uint64_t idleWords = 0;
  bool areFixed = false;  ///< The user states that they do not depend on devices.

  /// Of the runtime's record of a thread. That of the main thread gets no object.
  bool isConstructor(const Method& method) const {
    return method.owner == owner && method.isConstructor() && method.descriptor.view().ends_with(";III)V");
  }
  bool isWait(const MemberRef& method) const {
    return std::ranges::any_of(waits, [&](const MemberName& name) { return name.matches(method); });
  }
};

struct ScopeContract {
  MemberName enter;  ///< It runs some code in the scope, and then clears what that has allocated.
  MemberName lend;   ///< It runs some code in the scope, and clears nothing.
};

/// A collector that copies between two halves of the heap, with interrupts off.
struct CollectorContract {
  MemberName start;
  MemberName concurrent;  ///< After a call of it, an allocation never starts a collection.
  bool isRuledOut = false;
  std::uint64_t handleWords = 0;
  std::uint64_t wordsPerHandle = 1;  ///< Of the free memory.
  std::uint64_t cyclesPerWord = 0;
  std::uint64_t cyclesPerHandle = 0;
  std::uint64_t characters = 0;
  std::uint64_t stackWords = 0;

  std::uint64_t handlesIn(std::uint64_t words) const { return words / wordsPerHandle; }
  std::uint64_t halfOf(std::uint64_t words) const { return (words - handlesIn(words) * handleWords) / 2; }
};

/// A line of a flow-fact file that holds only of certain code.
struct ShippedFact {
  std::string line;
  std::vector<std::string> checksums;  ///< Of the versions of the method, each with its static callees.
  FactSource source;
};

/// Beyond main memory, such as a flash.
struct FurtherMemory {
  std::uint32_t start = 0;
  std::uint32_t words = 0;
  std::int32_t fill = 0;
};

/// How a JOP image is laid out and booted.
struct ImageFormat {
  /// The top of the stack is in registers, so the first frame starts this far above the stack's start.
  static constexpr unsigned stackRegisters = 2;

  MemberName boot;
  Symbol faultClass;  ///< The hardware calls its methods by position.
  /// The boot code interprets class initialisers from this length up.
  unsigned interpretedInitialiserWords = 0;
  unsigned memoryWords = 0;
  unsigned scratchpadWords = 0;
  bool hasLockUnit = false;
  std::vector<FurtherMemory> furtherMemories;

  const FurtherMemory* furtherMemoryAt(std::uint32_t address) const {
    const auto found = std::ranges::find_if(
        furtherMemories, [&](const FurtherMemory& each) { return address - each.start < each.words; });
    return found == furtherMemories.end() ? nullptr : &*found;
  }
};

/// A target description, read and checked.
struct Description {
  std::string name;
  std::string source;
  std::vector<std::string> settings;
  std::vector<Parameter> parameters;

  Limits limits{};
  MethodCache cache;
  Arbiter arbiter;
  Clocks clocks;
  std::array<std::shared_ptr<const Timing>, 256> timings;  ///< Null where there is no such instruction.
  std::array<std::optional<StatedHandler>, 256> statedHandlers;
  std::array<FaultTiming, 256> faults{};

  bool initialisesEagerly = false;
  bool hasReflection = false;
  bool faultsAreExceptions = false;
  bool sharesPlainFields = false;
  bool locksSynchronizedMethods = false;  ///< If not, their code must.
  bool expandsIinc = false;
  Traits traits;
  std::array<bool, 256> detectsNull{};

  Rewrites rewrites;
  RuntimeContract runtime;
  std::optional<ThreadContract> threads;
  std::optional<ScopeContract> scopes;
  std::optional<CollectorContract> collector;
  std::optional<ImageFormat> image;
  std::vector<ShippedFact> facts;
};

}  // namespace jopt
