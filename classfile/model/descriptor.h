#pragma once

#include <string_view>
#include <vector>

#include "classfile/model/opcode.h"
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

/// `La/B;` for `a/B`. An array class is its own descriptor.
Symbol descriptorOfClass(Symbol className);

/// The inverse, for the descriptor of a reference.
Symbol classOfDescriptor(Symbol descriptor);

inline bool isArrayClass(Symbol className) {
  return className.view().starts_with('[');
}

/// The array class that a newarray with this code makes, or empty if there is no such code.
Symbol primitiveArrayClass(int code);

/// `java/lang/Object`.
Symbol objectClassName();

// The syntax of JVMS 4.2 and 4.3. Array classes count as class names.
bool isValidClassName(std::string_view name);
bool isValidFieldDescriptor(std::string_view descriptor);

/// `a/b` for `a/b/C`.
std::string_view packageOf(Symbol className);

}  // namespace jopt
