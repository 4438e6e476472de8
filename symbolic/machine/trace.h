#pragma once

#include <set>

#include "symbolic/machine/memory.h"

namespace jopt::symbolic {

/// Records the events of the first build, and holds those of the second against them as they come.
class Trace {
 public:
  /// The first two events that are sure to differ.
  struct Mismatch {
    std::size_t number;
    Event before;
    Event after;
    /// If they differ only in memory: the first such cell, in both builds.
    std::optional<std::pair<Cell, Cell>> cells;
  };

  explicit Trace(World& world) : world_(world) {}

  void note(Event event, Memory& memory);
  void startComparing() { isComparing_ = true; }
  bool isComparing() const { return isComparing_; }

  /// The same number for the same state, in both builds.
  std::uint32_t numberOf(Memory::State state);

  const std::vector<Event>& recorded() const { return recorded_; }
  std::size_t matched() const { return matched_; }
  const std::optional<Mismatch>& mismatch() const { return mismatch_; }
  /// The builds differ if any of these conditions is 1.
  const std::vector<Term>& doubts() const { return doubts_; }

  /// The classes that were seen to be initialised without an event, as they have an instance.
  std::set<Symbol> initialised;
  /// Whether the exceptions of events get paths of their own. They need none unless `metHandler`.
  bool followsExceptions = false;
  bool metHandler = false;  ///< Either build has run code that has one, or a lock to release.

 private:
  /// False if they are sure to differ.
  bool mayAgree(Term before, Term after);
  bool mayAgree(const std::vector<Event::Operand>& before, const std::vector<Event::Operand>& after);
  std::optional<std::pair<Cell, Cell>> firstDifference(const Event& before, const Event& after,
                                                       Memory& memory);

  World& world_;
  bool isComparing_ = false;
  std::vector<Event> recorded_;
  std::size_t matched_ = 0;
  std::vector<Memory::State> states_;
  std::optional<Mismatch> mismatch_;
  std::vector<Term> doubts_;
};

}  // namespace jopt::symbolic
