#pragma once

#include <cstdint>
#include <vector>

#include "classfile/model/program.h"

namespace jopt {

/// What the verifier knows of a word in a local or on the stack. The second word of a long or double is Top.
struct FrameType {
  /// Up to Uninitialized, the numbers are those of a StackMapTable.
  enum class Kind : std::uint8_t {
    Top,
    Int,
    Float,
    Double,
    Long,
    Null,
    UninitializedThis,
    Object,
    Uninitialized,
    ReturnAddress,
    Unresolved,  ///< The common supertype of classes, one of which is missing.
  };

  Kind kind = Kind::Top;
  InstructionIndex at = 0;  ///< The `new` of an uninitialized object, or the start of a subroutine.
  Symbol name;              ///< The class of an Object, or a class whose hierarchy is not whole.

  static FrameType object(Symbol className) { return {Kind::Object, 0, className}; }
  static FrameType primitive(Type type);
  static FrameType ofDescriptor(Symbol descriptor);

  bool isWide() const { return kind == Kind::Long || kind == Kind::Double; }
  bool isInitializedReference() const {
    return kind == Kind::Null || kind == Kind::Object || kind == Kind::Unresolved;
  }
  bool isReference() const {
    return isInitializedReference() || kind == Kind::Uninitialized || kind == Kind::UninitializedThis;
  }
  bool operator==(const FrameType&) const = default;
};

std::string textOf(const FrameType& type);

struct TypeFrame {
  std::vector<FrameType> locals;
  std::vector<FrameType> stack;
  bool thisIsUninitialized = false;
};

/// With as many locals as the arguments take.
TypeFrame entryFrameOf(const Method& method);

enum class Assignable { No, Yes, Unknown };

/// By the verifier's rules, under which any object fits an interface.
Assignable isAssignable(const Program& program, Symbol from, Symbol to);

/// The most specific type that both can be assigned to.
FrameType mergeTypes(const Program& program, const FrameType& first, const FrameType& second);

/// The class of the elements of an array class, or empty if they are primitive.
Symbol elementClassOf(Symbol arrayClass);
Symbol arrayClassOf(Symbol elementClass);

}  // namespace jopt
