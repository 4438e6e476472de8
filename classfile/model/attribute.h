#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "classfile/model/constant.h"

namespace jopt {

/// A standard attribute that jopt passes on without acting on it, such as Signature or an annotation.
struct Attribute {
  /// Two bytes of the content that are an index into the constant pool.
  struct Reference {
    std::uint32_t offset;
    std::variant<Symbol, Constant> entry;  ///< The text of a Utf8 entry, or a number.
    bool operator==(const Reference&) const = default;
  };

  Symbol name;
  std::string content;  ///< With zeros in place of the references.
  std::vector<Reference> references;
  /// The annotation types, enums and class literals that an annotation names, as descriptors.
  std::vector<Symbol> annotationTypes;

  bool operator==(const Attribute&) const = default;
};

using Attributes = std::vector<Shared<Attribute>>;

}  // namespace jopt
