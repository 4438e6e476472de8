#pragma once

#include <deque>
#include <unordered_map>

#include "symbolic/machine/facts.h"

namespace jopt::symbolic {

/// Something that a run is given. With the values of its operands it names one number.
struct Source {
  enum class Kind : std::uint8_t {
    // Of no operands:
    Argument,  ///< `step` is its position.
    Constant,  ///< A string or a class.
    // Of an object, and of an index where there is one:
    Content,  ///< What `place` holds after the event `step`, or at the start.
    Changed,  ///< Whether the event `step` wrote it.
    Length,
    IsInstance,
    IsExactly,
    Accepts,  ///< Whether the array takes the second operand.
    // Of the event `step`, or of a function whose operands are its arguments, in the state `step` of memory:
    Result,
    Throws,
    Thrown,
  };

  Kind kind;
  MemberRef name;
  std::uint32_t step = 0;
  const Place* place = nullptr;
  bool isOfFunction = false;

  bool isOfObject() const { return kind >= Kind::Content && kind <= Kind::Accepts; }
  bool operator==(const Source&) const = default;
};

/// Numbers the sources and places of all runs of one pair of methods, so that what one run finds can be the
/// input of another.
class Sources {
 public:
  std::uint32_t tagOf(const Source& source);
  const Source& operator[](std::uint32_t tag) const { return sources_[tag]; }

  const Place& placeOf(const MemberRef& field);
  const Place& placeOfElements(Opcode load);

 private:
  struct Hash {
    std::size_t operator()(const Source& source) const;
  };

  const Place& placeFor(const MemberRef& key, const Place& place);

  std::deque<Source> sources_;
  std::unordered_map<Source, std::uint32_t, Hash> tags_;
  std::unordered_map<MemberRef, Place, AddressHash> places_;
};

}  // namespace jopt::symbolic
