#include "analysis/values/domain/value_info.h"

#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

Range widenRange(Range old, Range joined, Range whole, std::span<const std::int64_t> thresholds) {
  if (joined.high > old.high) {
    const auto above = std::ranges::lower_bound(thresholds, joined.high);
    joined.high = above == thresholds.end() ? whole.high : std::min(*above, whole.high);
  }
  if (joined.low < old.low) {
    const auto above = std::ranges::upper_bound(thresholds, joined.low);
    joined.low = above == thresholds.begin() ? whole.low : std::max(*std::prev(above), whole.low);
  }
  return joined;
}

}  // namespace

Range rangeOfNarrowType(char letter) {
  switch (letter) {
    case 'Z': return {0, 1};
    case 'B': return {INT8_MIN, INT8_MAX};
    case 'S': return {INT16_MIN, INT16_MAX};
    // JOP's linker fills the chars of a string with sign-extended bytes, and no load masks them.
    case 'C': return {INT8_MIN, UINT16_MAX};
    default: return Range::of(Type::Int);
  }
}

ValueInfo ValueInfo::unknown(Symbol descriptor) {
  return typeOfDescriptor(descriptor) == Type::Int ? number(rangeOfNarrowType(descriptor.view()[0]))
                                                   : ValueInfo();
}

ValueInfo ValueInfo::of(const Constant& constant) {
  static const Symbol stringClass("java/lang/String");
  if (const auto* value = std::get_if<std::int32_t>(&constant)) return number(Range::exactly(*value));
  if (const auto* value = std::get_if<std::int64_t>(&constant)) return number(Range::exactly(*value));
  if (std::holds_alternative<NullConstant>(constant)) return zero(Type::Reference);
  if (std::holds_alternative<StringConstant>(constant)) return object(stringClass);
  return unknown(typeOf(constant));
}

ValueInfo ValueInfo::zero(Type type) {
  ValueInfo info;
  if (type == Type::Int || type == Type::Long) info.range = Range::exactly(0);
  if (type == Type::Reference) {
    info.maybeObject = false;
    info.sites = 0;
  }
  return info;
}

ValueInfo ValueInfo::object(Symbol exactClass) {
  ValueInfo info = array({0, INT32_MAX}, 0);
  info.exactClass = exactClass;
  return info;
}

ValueInfo ValueInfo::array(Range length, ArraySites sites) {
  ValueInfo info;
  info.length = length;
  info.maybeNull = false;
  info.sites = sites;
  return info;
}

ValueInfo ValueInfo::withoutNull() const {
  if (isNone() || isNull()) return none();
  ValueInfo info = *this;
  info.maybeNull = false;
  return info;
}

ValueInfo join(const ValueInfo& a, const ValueInfo& b) {
  if (a.isNone()) return b;
  if (b.isNone()) return a;
  ValueInfo either = a.maybeObject ? a : b;
  either.range = join(a.range, b.range);
  either.maybeNull = a.maybeNull || b.maybeNull;
  if (a.maybeObject && b.maybeObject) {
    either.length = join(a.length, b.length);
    either.sites = a.sites | b.sites;
    if (a.exactClass != b.exactClass) either.exactClass = {};
  }
  return either;
}

ValueInfo meet(const ValueInfo& a, const ValueInfo& b) {
  ValueInfo both;
  both.range = meet(a.range, b.range);
  if (both.isNone()) return both;
  both.length = meet(a.length, b.length);
  both.maybeNull = a.maybeNull && b.maybeNull;
  both.exactClass = a.exactClass.empty() ? b.exactClass : a.exactClass;
  // An array that got out is both foreign and of its site, so either description is right.
  const bool isForeign = (a.sites & foreignArrays) != 0;
  both.sites = isForeign == ((b.sites & foreignArrays) != 0) ? a.sites & b.sites : (isForeign ? b : a).sites;
  const bool classesDiffer = !b.exactClass.empty() && b.exactClass != both.exactClass;
  if (a.maybeObject && b.maybeObject && !both.length.isEmpty() && !classesDiffer) return both;
  return both.maybeNull ? ValueInfo::zero(Type::Reference) : ValueInfo::none();
}

ValueInfo widen(const ValueInfo& old, const ValueInfo& next, Type type,
                std::span<const std::int64_t> thresholds) {
  ValueInfo wide = join(old, next);
  if (old.isNone() || old.isNull()) return wide;
  wide.range = widenRange(old.range, wide.range, Range::of(type), thresholds);
  wide.length = widenRange(old.length, wide.length, {0, INT32_MAX}, thresholds);
  return wide;
}

}  // namespace jopt
