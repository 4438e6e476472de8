#pragma once

#include <bitset>
#include <functional>
#include <optional>
#include <vector>

#include "classfile/verify/type_inference.h"
#include "ir/graph/cfg.h"
#include "targets/link_model.h"

namespace jopt {

/// A run of instructions that can become a method: it is entered only at its start, goes on at one place, and
/// hands on at most one value.
struct CodeRegion {
  struct Local {
    unsigned slot;
    Symbol descriptor;
  };

  InstructionIndex begin;
  InstructionIndex end;
  InstructionIndex next;         ///< Where it goes on, or noInstruction if the method ends in it.
  std::vector<Symbol> operands;  ///< The descriptors of what it takes from the stack.
  std::vector<Local> inputs;
  Symbol result;                   ///< A field descriptor, or `V`.
  std::optional<unsigned> output;  ///< The local that takes the result, unless that stays on the stack.
  unsigned bytes = 0;
  int saving = 0;  ///< Its bytes, less those of a call.

  bool contains(InstructionIndex at) const { return begin <= at && at < end; }
};

/// Looks at the code alone, and never at its flow facts: a program must come out the same whether it is
/// linked without them or bounded with them.
class RegionFinder {
 public:
  using Filter = std::function<bool(const Instruction&)>;
  static constexpr unsigned mostSlots = 256;

  /// The method's code verifies as `types` says, has no subroutines, and uses at most `mostSlots`.
  RegionFinder(const Program& program, const Method& method, const InferredTypes& types, LinkedCode linked,
               unsigned argumentWords);

  /// Of those of at most `maxBytes` that hold no instruction that `stays`, the one that saves most.
  std::optional<CodeRegion> best(unsigned maxBytes, const Filter& stays) const;
  /// Of those that start at `begin`, the one that saves most.
  std::optional<CodeRegion> bestFrom(InstructionIndex begin) const;

 private:
  using Slots = std::bitset<mostSlots>;

  struct Span {
    InstructionIndex begin = noInstruction;
    InstructionIndex end = 0;

    void add(Span other) { *this = {std::min(begin, other.begin), std::max(end, other.end)}; }
  };

  struct Place {
    std::optional<TypeFrame> frame;  ///< Where a region may end.
    unsigned lowestDepth = 0;        ///< Of the stack, while the instruction runs.
    Slots live;
    Span sources;  ///< Of the jumps that lead here.
    Span tied;     ///< What must move if the instruction does.
  };

  /// What a growing run of instructions does.
  struct Stretch;

  void findFrames(const InferredTypes& types);
  void findLiveSlots(const InferredTypes& types);
  void tieLoops();
  bool isBoundToMethod(const Instruction& instruction) const;
  unsigned offsetOf(InstructionIndex at) const;
  void grow(Stretch& stretch) const;
  bool keepsHandlers(const Stretch& stretch) const;
  void improve(std::optional<CodeRegion>& best, InstructionIndex begin, unsigned maxBytes,
               const Filter& stays) const;
  std::optional<CodeRegion> regionOf(const Stretch& stretch) const;
  bool findResult(const Stretch& stretch, unsigned base, CodeRegion& region) const;

  const Program& program_;
  const Method& method_;
  const Code& code_;
  LinkedCode linked_;
  unsigned argumentWords_;
  std::vector<Place> places_;
};

}  // namespace jopt
