#pragma once

#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "classfile/model/opcode.h"
#include "support/symbol.h"

namespace jopt {

/// An immutable value that is cheap to copy and compares by content.
template <class T>
class Shared {
 public:
  explicit Shared(T value) : value_(std::make_shared<const T>(std::move(value))) {}
  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }
  bool operator==(const Shared& other) const { return value_ == other.value_ || *value_ == *other.value_; }

 private:
  std::shared_ptr<const T> value_;
};

/// A field or method as code names it. Class names are internal (`java/lang/Object`, `[I`).
struct MemberRef {
  Symbol owner;
  Symbol name;
  Symbol descriptor;
  bool ownerIsInterface = false;

  auto operator<=>(const MemberRef&) const = default;
};

/// See Symbol::addressHash.
struct AddressHash {
  std::size_t operator()(Symbol symbol) const noexcept { return symbol.addressHash(); }
  std::size_t operator()(const MemberRef& ref) const noexcept {
    return combineHashes(combineHashes(ref.owner.addressHash(), ref.name.addressHash()),
                         ref.descriptor.addressHash());
  }
};

struct NullConstant {
  bool operator==(const NullConstant&) const = default;
};

// Floating-point constants are kept as bits, which tells 0.0 from -0.0 and keeps each NaN.
struct FloatConstant {
  std::uint32_t bits;
  bool operator==(const FloatConstant&) const = default;
};

struct DoubleConstant {
  std::uint64_t bits;
  bool operator==(const DoubleConstant&) const = default;
};

struct StringConstant {
  Symbol text;
  bool operator==(const StringConstant&) const = default;
};

struct ClassConstant {
  Symbol name;
  bool operator==(const ClassConstant&) const = default;
};

struct MethodTypeConstant {
  Symbol descriptor;
  bool operator==(const MethodTypeConstant&) const = default;
};

struct MethodHandleConstant {
  enum class Kind : std::uint8_t {
    GetField = 1,
    GetStatic,
    PutField,
    PutStatic,
    InvokeVirtual,
    InvokeStatic,
    InvokeSpecial,
    NewInvokeSpecial,
    InvokeInterface
  };
  Kind kind;
  MemberRef member;
  bool operator==(const MethodHandleConstant&) const = default;
};

struct DynamicRef;

using Constant =
    std::variant<NullConstant, std::int32_t, std::int64_t, FloatConstant, DoubleConstant, StringConstant,
                 ClassConstant, MethodTypeConstant, MethodHandleConstant, Shared<DynamicRef>>;

/// A dynamic constant or the call site of an invokedynamic.
struct DynamicRef {
  Symbol name;
  Symbol descriptor;
  MethodHandleConstant bootstrap;
  std::vector<Constant> arguments;
  bool operator==(const DynamicRef&) const = default;
};

Type typeOf(const Constant& constant);
std::size_t hashOf(const Constant& constant);

}  // namespace jopt

template <>
struct std::hash<jopt::MemberRef> {
  std::size_t operator()(const jopt::MemberRef& ref) const noexcept {
    return jopt::combineHashes(jopt::combineHashes(ref.owner.hash(), ref.name.hash()), ref.descriptor.hash());
  }
};
