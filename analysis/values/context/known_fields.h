#pragma once

#include <boost/dynamic_bitset.hpp>
#include <unordered_map>

#include "analysis/heap/effects.h"
#include "analysis/values/domain/value_info.h"

namespace jopt {

/// What earlier stores, loads and calls have shown of some fields, at one point of a function.
class KnownFields {
 public:
  struct Fact {
    /// noValue for a static field. Between a caller and its callee, the position of a parameter.
    ssa::Value object;
    const Field* field;
    ValueInfo value;
    ssa::Value copy = ssa::noValue;  ///< Equals the field, so a test of it is a test of the field.

    bool operator==(const Fact&) const = default;
  };

  const std::vector<Fact>& facts() const { return facts_; }
  const Fact* find(ssa::Value object, const Field* field) const;

  /// Replaces what was known of that field of that object. Old facts make room for new ones.
  void learn(const Fact& fact);
  /// The same, and any other object may be this one.
  void store(const Fact& fact);
  void narrow(ssa::Value copy, const ValueInfo& value);
  /// Keeps what holds on both paths.
  void mergeWith(const KnownFields& other);

  template <class Predicate>
  void forgetIf(Predicate&& predicate) {
    std::erase_if(facts_, predicate);
  }

  bool operator==(const KnownFields&) const = default;

 private:
  std::vector<Fact> facts_;
};

/// Merges into what may be the first path.
void mergeInto(std::optional<KnownFields>& merged, const KnownFields& path);

/// The fields that methods touch, with all that they call. Unlike Effects, it looks past locks and devices.
class FieldUses {
 public:
  FieldUses(const CallGraph& calls, const Effects& effects);

  bool mayWrite(const Method& method, const Field* field) const { return has(method, field, 1); }
  bool mayTouch(const Method& method, const Field* field) const { return has(method, field, 0); }

 private:
  struct Uses {
    boost::dynamic_bitset<> bits;  ///< Two for each field: touched, and written.
    bool isUnknown = false;
  };

  bool has(const Method& method, const Field* field, unsigned bit) const;
  Uses ownUses(const CallGraph& calls, const Effects& effects, const Method& method);

  std::unordered_map<const Field*, std::size_t> fields_;
  std::unordered_map<const Method*, Uses> methods_;
};

/// Whether the instruction runs code that the call graph does not show.
bool runsUnseenCode(const CallGraph& calls, Symbol inClass, Opcode opcode, const Symbolic& symbolic);

}  // namespace jopt
