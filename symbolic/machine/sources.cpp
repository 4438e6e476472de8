#include "symbolic/machine/sources.h"

#include <array>

namespace jopt::symbolic {

std::size_t Sources::Hash::operator()(const Source& source) const {
  const std::size_t place = source.place == nullptr ? 0 : source.place->id;
  return combineHashes(AddressHash()(source.name), (place << 40U) + (std::size_t{source.step} << 8U) +
                                                       static_cast<std::size_t>(source.kind));
}

std::uint32_t Sources::tagOf(const Source& source) {
  const auto [tag, isNew] = tags_.try_emplace(source, sources_.size());
  if (isNew) sources_.push_back(source);
  return tag->second;
}

const Place& Sources::placeFor(const MemberRef& key, const Place& place) {
  return places_.try_emplace(key, place).first->second;
}

const Place& Sources::placeOf(const MemberRef& field) {
  return placeFor(field, {static_cast<std::uint32_t>(places_.size()), field});
}

const Place& Sources::placeOfElements(Opcode load) {
  static const std::array descriptors{
      Symbol("I"), Symbol("J"), Symbol("F"), Symbol("D"), Symbol("Ljava/lang/Object;"),
      Symbol("B"), Symbol("C"), Symbol("S")};
  const MemberRef key{.descriptor = descriptors[distanceBetween(Opcode::iaload, load)]};
  return placeFor(key, {static_cast<std::uint32_t>(places_.size()), key, load});
}

}  // namespace jopt::symbolic
