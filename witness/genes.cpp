#include "witness/genes.h"

#include <bit>
#include <cmath>
#include <limits>

#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

Domain domainOf(char letter) {
  return {letter, letter == 'J' || letter == 'D' ? Range() : rangeOfNarrowType(letter)};
}

}  // namespace

std::int64_t Domain::fitted(std::int64_t value) const {
  if (!isWide()) value = static_cast<std::int32_t>(value);
  if (letter == 'F' && std::isnan(std::bit_cast<float>(static_cast<std::int32_t>(value))))
    return std::bit_cast<std::int32_t>(std::numeric_limits<float>::quiet_NaN());
  if (letter == 'D' && std::isnan(std::bit_cast<double>(value)))
    return std::bit_cast<std::int64_t>(std::numeric_limits<double>::quiet_NaN());
  if (range.contains(value) || range.isEmpty()) return value;
  const std::uint64_t count =
      static_cast<std::uint64_t>(range.high) - static_cast<std::uint64_t>(range.low) + 1;
  return static_cast<std::int64_t>(range.low + (static_cast<std::uint64_t>(value) - range.low) % count);
}

bool canBeGiven(Symbol descriptor) {
  return descriptor.view().size() == 1 || (descriptor.view().size() == 2 && descriptor.view().front() == '[');
}

Range Domains::statedOf(const Method& method, std::size_t parameter, bool ofLength) const {
  Range range;
  for (const ArgumentRange& fact : program_.memberFacts().arguments) {
    if (fact.method == method.ref() && fact.position == parameter + (method.isStatic() ? 0 : 1) &&
        fact.range.ofLength == ofLength)
      range = meet(range, {fact.range.low, fact.range.high});
  }
  return range;
}

Domain Domains::ofParameter(const Method& method, std::size_t parameter) const {
  Domain domain = domainOf(signatureOf(method.descriptor).parameters[parameter].view().back());
  domain.range = meet(domain.range, statedOf(method, parameter, false));
  return domain;
}

Range Domains::ofLength(const Method& method, std::size_t parameter) const {
  constexpr std::int64_t longest = 2048;
  const Range stated = statedOf(method, parameter, true);
  return {std::clamp<std::int64_t>(stated.low, 0, longest),
          std::clamp<std::int64_t>(stated.high, 0, longest)};
}

Domain Domains::of(InputSource source) const {
  Domain domain = domainOf(source.letter());
  for (const FieldRange& fact : program_.memberFacts().fields) {
    if (source.field != nullptr && fact.field == source.field->ref())
      domain.range = meet(domain.range, {fact.range.low, fact.range.high});
  }
  return domain;
}

Domain Domains::of(Gene gene, const Inputs& inputs) const {
  return gene.call == Gene::ofReadings ? of(inputs.readings[gene.list].source)
                                       : ofParameter(*inputs.calls[gene.call].method, gene.list);
}

}  // namespace jopt
