#pragma once

#include "symbolic/machine/cells.h"

namespace jopt::symbolic {

/// Something that the rest of the program can see. Objects go by their public names.
struct Event {
  enum class Kind : std::uint8_t { Call, Read, Write, Lock, Unlock, Initialise, Allocate, Return, Throw };

  struct Operand {
    Term value;
    Symbol descriptor;
  };

  Kind kind;
  MemberRef subject;
  std::vector<Operand> operands;
  /// The new objects that it is the first to get at: the length of each, and its class for a descriptor.
  std::vector<Operand> published;
  /// What has been stored where it may look, since an event last could see and change everything.
  std::vector<Cell> memory;
};

}  // namespace jopt::symbolic
