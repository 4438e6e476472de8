#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "classfile/model/constant.h"
#include "support/id_set.h"

namespace jopt {

/// The integers from `low` to `high`.
struct Range {
  std::int64_t low = INT64_MIN;
  std::int64_t high = INT64_MAX;

  static constexpr Range none() { return {INT64_MAX, INT64_MIN}; }
  static constexpr Range exactly(std::int64_t value) { return {value, value}; }
  static constexpr Range of(Type type) { return type == Type::Int ? Range{INT32_MIN, INT32_MAX} : Range{}; }

  bool contains(std::int64_t value) const { return low <= value && value <= high; }
  bool isEmpty() const { return low > high; }
  bool isWithin(std::int64_t least, std::int64_t most) const { return least <= low && high <= most; }
  std::optional<std::int64_t> constant() const { return low == high ? std::optional(low) : std::nullopt; }
  bool operator==(const Range&) const = default;
};

inline Range join(Range a, Range b) {
  if (a.isEmpty()) return b;
  return b.isEmpty() ? a : Range{std::min(a.low, b.low), std::max(a.high, b.high)};
}

inline Range meet(Range a, Range b) {
  const Range both{std::max(a.low, b.low), std::min(a.high, b.high)};
  return both.isEmpty() ? Range::none() : both;
}

/// A place where objects or arrays are made. See HeapSites.
using HeapSite = IdSet::Id;
/// That of all strings, whose characters go by their `length`.
constexpr HeapSite stringSite = 0;

/// What is known of a value. The members that do not apply to its type keep their defaults.
struct ValueInfo {
  Range range;                 ///< Of an int or a long.
  Range length{0, INT32_MAX};  ///< Of an array or a string.
  bool maybeNull = true;
  bool maybeObject = true;  ///< False if it can only be null.
  bool isForeign = true;    ///< It may be from another site than `sites`, or from code that cannot be seen.
  Symbol exactClass;        ///< Of an object that is not null; empty if unknown, and for arrays.
  IdSet sites;

  /// No value at all, as where code is not reached.
  static ValueInfo none() { return number(Range::none()); }
  static ValueInfo number(Range range) {
    ValueInfo info;
    info.range = range;
    return info;
  }
  static ValueInfo unknown(Type type) { return number(Range::of(type)); }
  /// Any value of a field descriptor, or of `V`.
  static ValueInfo unknown(Symbol descriptor);
  static ValueInfo of(const Constant& constant);
  /// What fields and elements start with.
  static ValueInfo zero(Type type);
  /// These three are not null, and the first two are foreign.
  static ValueInfo object(Symbol exactClass);
  static ValueInfo array(Range length);
  static ValueInfo string(Range length);

  bool isNone() const { return range.isEmpty(); }
  bool isNull() const { return !maybeObject; }
  ValueInfo withoutNull() const;
  /// The same, but made at one of `only`. With none of them it is null, or else no value.
  ValueInfo from(IdSet only) const;
  /// The part that its sites leave out.
  ValueInfo foreignPart() const;
  bool mayAlias(const ValueInfo& other) const {
    return isForeign || other.isForeign || sites.overlaps(other.sites);
  }

  bool operator==(const ValueInfo&) const = default;
};

Symbol stringClassName();

ValueInfo join(const ValueInfo& a, const ValueInfo& b);
/// For two things that are known of one value.
ValueInfo meet(const ValueInfo& a, const ValueInfo& b);

/// Like join, but a bound that grows jumps to the next of the ascending `thresholds`, or to the end of
/// `type`.
ValueInfo widen(const ValueInfo& old, const ValueInfo& next, Type type,
                std::span<const std::int64_t> thresholds);

/// The values of a boolean, byte, char or short, given the letter of its descriptor; else those of an int.
Range rangeOfNarrowType(char letter);

}  // namespace jopt
