#pragma once

#include <span>

#include "classfile/model/program.h"
#include "support/id_set.h"
#include "symbolic/terms/interval.h"

namespace jopt::symbolic {

/// A set of arrays, by where they were allocated. Only Facts knows what is in it.
using Region = std::uint32_t;
constexpr Region anyRegion = 0;

/// What holds of a value wherever it comes from a certain place.
struct Knowledge {
  Interval range;
  Interval length{0, INT32_MAX};
  bool mayBeNull = true;
  bool mayBeObject = true;
  Symbol exactClass;
  std::optional<IdSet> contents;  ///< Of an array, if they are known. Fewer numbers allow fewer elements.
  Region region = anyRegion;

  bool allowsContentsOf(const Knowledge& other) const {
    return !contents || (other.contents && contents->includes(*other.contents));
  }
  std::optional<IdSet> contentsWithin(const Knowledge& other) const {
    return contents && other.contents ? *contents & *other.contents : (contents ? contents : other.contents);
  }
};

/// A field of any object, or the elements of any array that one opcode loads.
struct Place {
  std::uint32_t id;
  MemberRef field;            ///< Its declaration. For elements, only the descriptor is set.
  Opcode load = Opcode::nop;  ///< Of elements.
};

/// How code that is not followed deals with memory: a call that stays, a lock, a device or a volatile field.
struct Conduct {
  enum class Reach : std::uint8_t { Nothing, OfTargets, Everything };

  bool isEvent = true;  ///< It must happen, and in its order. Otherwise it is a function of what it reads.
  bool mayThrow = false;
  Reach reads = Reach::Everything;
  Reach writes = Reach::Everything;
  std::vector<const Method*> targets;
  bool hasOtherTargets = true;
};

/// What the machine takes on trust, of the processor and of the program around the methods that it runs.
/// Members may be those of either build.
class Facts {
 public:
  struct Processor {
    std::int32_t indexMask = -1;  ///< The bits of an index that count, for elements of one word.
    bool checksArrayStores = true;
    bool locksOnCall = true;
  };

  virtual ~Facts() = default;

  virtual Processor processor() const = 0;
  virtual bool detectsNull(Symbol user, const Instruction& instruction) const = 0;
  /// Whether the processor gives the bits of the method's one number as those of another type.
  virtual bool keepsBits(const MemberRef& method) const = 0;
  virtual bool mayStartInitialiser(Symbol user, Symbol className) const = 0;
  /// The name that the method has in the build before.
  virtual MemberRef nameOf(const Method& method) const = 0;
  /// The classes that the receiver of a virtual call can have. Empty if they are not all known.
  virtual std::vector<Symbol> receiversOf(const MemberRef& method) const = 0;

  /// The receiver is parameter 0.
  virtual Knowledge ofParameter(const Method& method, unsigned position) = 0;
  virtual Knowledge ofResult(const Method& method) = 0;
  /// Of a call that is not followed.
  virtual Knowledge ofResult(Symbol user, const Instruction& call, const Conduct& conduct,
                             std::span<const Knowledge> arguments) = 0;
  virtual Knowledge ofField(const Field& field, const Method& reader) = 0;
  virtual Knowledge ofElement(Opcode load, const Knowledge& array) = 0;
  virtual Region regionOf(const Instruction& allocation) = 0;

  /// `direct` is what the call runs, if that does not depend on the receiver.
  virtual Conduct ofCall(Symbol user, const Instruction& call, const Method* direct) const = 0;
  /// Null for a plain access.
  virtual const Conduct* ofAccess(const Field& field, bool isStore) const = 0;
  virtual const Conduct* ofAccess(Opcode load, Region array) const = 0;
  virtual const Conduct& ofLock(bool isEntry) const = 0;

  /// Whether what may write everything leaves this place alone after all.
  virtual bool spares(const Conduct& conduct, const Place& place) const = 0;
  // For a Reach::OfTargets.
  virtual bool mayTouch(const Conduct& call, bool byWriting, const Place& place, Region array) const = 0;
  virtual bool mayChangeWhatIsRead(const Conduct& writer, const Conduct& reader) const = 0;

  virtual bool mayOverlap(Region first, Region second) const = 0;
  /// The region of one allocation in it, by any number.
  virtual Region partOf(Region region, std::uint64_t choice) = 0;
  virtual bool includes(Region whole, Region part) const = 0;
};

}  // namespace jopt::symbolic
