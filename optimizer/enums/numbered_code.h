#pragma once

#include "optimizer/enums/numbering.h"

namespace jopt {

struct NumberedCode {
  Code code;               ///< It still names each member by its old descriptor.
  std::set<Symbol> enums;  ///< Those that it holds as numbers anywhere.
  std::set<Symbol> boxed;  ///< Those whose objects it looks up.
  bool converts = false;   ///< Between numbers and objects.
  bool isPossible = true;  ///< False if a conversion has no place.
};

NumberedCode numberedCodeOf(const Program& program, const Method& method, const Numbering& numbering);

}  // namespace jopt
