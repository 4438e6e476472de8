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

Symbol stringClassName() {
  static const Symbol name("java/lang/String");
  return name;
}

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
  if (const auto* value = std::get_if<std::int32_t>(&constant)) return number(Range::exactly(*value));
  if (const auto* value = std::get_if<std::int64_t>(&constant)) return number(Range::exactly(*value));
  if (std::holds_alternative<NullConstant>(constant)) return zero(Type::Reference);
  if (const auto* literal = std::get_if<StringConstant>(&constant)) {
    // What a character beyond ASCII turns into depends on the linker.
    const std::string_view bytes = literal->text.view();
    return string(
        {std::ranges::count_if(bytes, [](unsigned char byte) { return byte < 0x80; }), std::ssize(bytes)});
  }
  return unknown(typeOf(constant));
}

ValueInfo ValueInfo::zero(Type type) {
  ValueInfo info;
  if (type == Type::Int || type == Type::Long) info.range = Range::exactly(0);
  if (type == Type::Reference) {
    info.maybeObject = false;
    info.isForeign = false;
  }
  return info;
}

ValueInfo ValueInfo::object(Symbol exactClass) {
  ValueInfo info = array({0, INT32_MAX});
  info.exactClass = exactClass;
  return info;
}

ValueInfo ValueInfo::array(Range length) {
  ValueInfo info;
  info.length = length;
  info.maybeNull = false;
  return info;
}

ValueInfo ValueInfo::string(Range length) {
  static const IdSet strings = IdSet::of(stringSite);
  ValueInfo info = object(stringClassName()).from(strings);
  info.length = length;
  return info;
}

ValueInfo ValueInfo::from(IdSet only) const {
  if (isNone() || isNull()) return *this;
  if (only.empty()) return maybeNull ? zero(Type::Reference) : none();
  ValueInfo info = *this;
  info.isForeign = false;
  info.sites = only;
  return info;
}

ValueInfo ValueInfo::foreignPart() const {
  if (!isForeign) return from({});
  ValueInfo info = *this;
  info.sites = {};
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
    either.isForeign = a.isForeign || b.isForeign;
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
  both.isForeign = a.isForeign && b.isForeign;
  both.sites = a.isForeign == b.isForeign ? a.sites & b.sites : (a.isForeign ? b : a).sites;
  // The self-check knows neither the sites of objects nor the lengths of strings, so these tell no references
  // apart.
  if (both.sites.empty() && !both.isForeign) both.sites = a.sites | b.sites;
  if (both.length.isEmpty() && both.exactClass == stringClassName()) both.length = join(a.length, b.length);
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
