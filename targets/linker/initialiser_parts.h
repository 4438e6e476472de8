#pragma once

#include <vector>

#include "targets/link_model.h"

namespace jopt {

/// The bytes of the longest class initialiser that the boot code calls, and does not interpret.
unsigned longestInitialiser(const Target& target);

struct InitialiserParts {
  std::vector<Code> parts;
  unsigned spillWords = 0;
};

/// JOP's boot code hands a long class initialiser to an interpreter that knows few instructions. This cuts
/// one into parts of at most `maxBytes`, to be run in order. A part is longer only where a jump or a handler
/// leaves no place to cut. The parts pass on their locals and operands in static words, without regard to
/// types, so they are fit for an image and for no JVM. That is why this is not `outline`: no part calls
/// another, and a cut is possible wherever `outline` would need several results.
InitialiserParts splitInitialiser(const Code& code, const LinkedCode& linked, unsigned maxBytes);

/// Which of those static words a field is, if it is one.
std::optional<unsigned> spillWordOf(const MemberRef& field);

}  // namespace jopt
