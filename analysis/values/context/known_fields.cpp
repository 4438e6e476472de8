#include "analysis/values/context/known_fields.h"

#include <tuple>

namespace jopt {
namespace {

auto orderOf(const KnownFields::Fact& fact) {
  return std::tuple(fact.object, fact.field->name.hash(), fact.field->owner.hash(), fact.field);
}

}  // namespace

const KnownFields::Fact* KnownFields::find(ssa::Value object, const Field* field) const {
  const auto found = std::ranges::lower_bound(facts_, orderOf({object, field}), {}, orderOf);
  return found != facts_.end() && found->object == object && found->field == field ? &*found : nullptr;
}

void KnownFields::learn(const Fact& fact) {
  constexpr std::size_t mostFacts = 512;
  const auto place = std::ranges::lower_bound(facts_, orderOf(fact), {}, orderOf);
  if (place != facts_.end() && place->object == fact.object && place->field == fact.field) {
    *place = fact;
  } else if (facts_.size() < mostFacts || fact.object != ssa::noValue) {
    facts_.insert(place, fact);
  }
}

void KnownFields::narrow(ssa::Value copy, const ValueInfo& value) {
  for (Fact& fact : facts_) {
    if (fact.copy != copy) continue;
    if (const ValueInfo both = meet(fact.value, value); !both.isNone()) fact.value = both;
  }
}

void KnownFields::mergeWith(const KnownFields& other) {
  forgetIf([&](const Fact& fact) { return other.find(fact.object, fact.field) == nullptr; });
  for (Fact& fact : facts_) {
    const Fact& theirs = *other.find(fact.object, fact.field);
    fact.value = join(fact.value, theirs.value);
    if (fact.copy != theirs.copy) fact.copy = ssa::noValue;
  }
}

void mergeInto(std::optional<KnownFields>& merged, const KnownFields& path) {
  if (merged) {
    merged->mergeWith(path);
  } else {
    merged = path;
  }
}

}  // namespace jopt
