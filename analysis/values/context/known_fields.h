#pragma once

#include "analysis/values/domain/value_info.h"
#include "ir/ssa/function.h"

namespace jopt {

/// What earlier stores, loads and calls have shown of some fields, at one point of a function. A field that
/// threads share may since have got any value that is stored in it.
class KnownFields {
 public:
  /// Between a callee and its caller, the object that is returned.
  static constexpr ssa::Value resultObject = ssa::noValue - 1;

  struct Fact {
    /// noValue for a static field. Between a caller and its callee, the position of a parameter.
    ssa::Value object;
    const Field* field;
    ValueInfo value;
    ssa::Value copy = ssa::noValue;  ///< Equals the field, so a test of it is a test of the field.

    bool operator==(const Fact&) const = default;
  };

  std::span<const Fact> facts() const { return facts_; }
  /// To change values and copies.
  std::span<Fact> facts() { return facts_; }
  const Fact* find(ssa::Value object, const Field* field) const;

  /// Replaces what was known of that field of that object.
  void learn(const Fact& fact);
  void narrow(ssa::Value copy, const ValueInfo& value);
  /// Keeps what holds on both paths.
  void mergeWith(const KnownFields& other);

  template <class Predicate>
  void forgetIf(Predicate&& predicate) {
    std::erase_if(facts_, predicate);
  }

  bool operator==(const KnownFields&) const = default;

 private:
  std::vector<Fact> facts_;  ///< In an order that does not depend on when they were learnt.
};

/// Merges into what may be the first path.
void mergeInto(std::optional<KnownFields>& merged, const KnownFields& path);

}  // namespace jopt
