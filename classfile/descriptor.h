#pragma once

#include <string_view>
#include <vector>

#include "classfile/opcode.h"
#include "support/symbol.h"

namespace jopt {

/// A parsed method descriptor. The receiver is not among the parameters.
struct Signature {
  std::vector<Symbol> parameters;  ///< Field descriptors.
  Symbol result;                   ///< A field descriptor, or `V`.
  unsigned parameterWords = 0;
};

/// Parsed once for each descriptor. Throws BadInput if it is malformed.
const Signature& signatureOf(Symbol methodDescriptor);

/// The type of a field descriptor, or Void for `V`.
Type typeOfDescriptor(Symbol descriptor);

/// The class that a descriptor mentions: `a/B` for `La/B;` and `[[La/B;`, and empty for primitives.
Symbol classInDescriptor(Symbol descriptor);

/// `a/b` for `a/b/C`.
std::string_view packageOf(Symbol className);

}  // namespace jopt
