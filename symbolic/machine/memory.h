#pragma once

#include "symbolic/machine/event.h"

namespace jopt::symbolic {

/// The heap of one build in one run: what it has stored, on top of the unknowns of the World.
class Memory {
 public:
  /// Gives what is known of a value that the address holds, and its descriptor.
  using Describe = std::function<std::pair<Knowledge, Symbol>(const Address&)>;

  /// What a function can read. Two calls with the same state and arguments give the same.
  struct State {
    std::uint32_t lastChange;
    std::vector<Cell> cells;
    bool operator==(const State&) const = default;
  };

  /// `isSettled` tells the places that no event changes in an object that was there before.
  Memory(World& world, Describe describe, std::function<bool(const Place&)> isSettled)
      : world_(world), describe_(std::move(describe)), isSettled_(std::move(isSettled)) {}

  Term load(Address address);
  void store(Address address, Term value);
  /// What an address holds that this build has not stored to since its last event.
  Term unwritten(const Address& address);

  /// Completes an event with the memory that it can see, and publishes the new objects that it gets at.
  void show(Event& event, const Conduct& conduct, std::uint32_t number);
  /// Lets that event change what it may. `conduct` must outlive this.
  void expose(const Conduct& conduct, std::uint32_t number);
  State stateFor(const Conduct& function);

 private:
  struct Change {
    std::uint32_t event;
    const Conduct* conduct;
  };

  bool mayTouch(const Conduct& conduct, bool byWriting, const Address& address);
  Term contentAfter(std::uint32_t event, const Address& address);
  /// Those that `isSeen`, in an order that does not depend on that of independent stores.
  std::vector<Cell> cellsThat(const std::function<bool(const Address&)>& isSeen);

  World& world_;
  Describe describe_;
  std::function<bool(const Place&)> isSettled_;
  std::map<std::uint32_t, Cells> places_;  ///< Objects go by their private names.
  std::vector<Change> changes_;
};

}  // namespace jopt::symbolic
