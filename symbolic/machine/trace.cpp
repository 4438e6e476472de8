#include "symbolic/machine/trace.h"

#include <array>

namespace jopt::symbolic {

void Trace::note(Event event, Memory& memory) {
  if (world_.course.isStopped()) return;
  if (!isComparing_) return recorded_.push_back(std::move(event));
  const Event& expected = recorded_[matched_];
  const auto hasSameClass = [](const Event::Operand& a, const Event::Operand& b) {
    return a.descriptor == b.descriptor;
  };
  const bool isAlike = expected.kind == event.kind && expected.subject == event.subject &&
                       mayAgree(expected.operands, event.operands);
  std::optional<std::pair<Cell, Cell>> cells;
  if (isAlike) cells = firstDifference(expected, event, memory);
  if (world_.course.isStopped()) return;
  if (!isAlike || cells || !std::ranges::equal(expected.published, event.published, hasSameClass) ||
      !mayAgree(expected.published, event.published)) {
    mismatch_ = {matched_ + 1, expected, std::move(event), cells};
    return world_.course.stop(Course::Ending::Parted);
  }
  // The first build was cut off here, unless this is its end.
  if (++matched_ == recorded_.size() && event.kind < Event::Kind::Return)
    world_.course.stop(Course::Ending::CutOff);
}

bool Trace::mayAgree(Term before, Term after) {
  if (before == after) return true;
  if (before.isWide != after.isWide) return false;
  const Term differs = world_.terms.negation(world_.terms.equal(before, after));
  if (!differs.isConstant()) doubts_.push_back(differs);
  return !differs.is(1);
}

bool Trace::mayAgree(const std::vector<Event::Operand>& before, const std::vector<Event::Operand>& after) {
  return std::ranges::equal(before, after, [&](const Event::Operand& a, const Event::Operand& b) {
    return mayAgree(a.value, b.value);
  });
}

std::optional<std::pair<Cell, Cell>> Trace::firstDifference(const Event& before, const Event& after,
                                                            Memory& memory) {
  // With the same addresses in the same order, it does not matter which of them are one.
  if (std::ranges::equal(before.memory, after.memory, {}, &Cell::address, &Cell::address) &&
      (!world_.isConcrete() || before.memory == after.memory)) {
    for (std::size_t i = 0; i < before.memory.size(); ++i) {
      if (!mayAgree(before.memory[i].value, after.memory[i].value))
        return std::pair(before.memory[i], after.memory[i]);
    }
    return std::nullopt;
  }
  std::map<std::uint32_t, std::array<Cells, 2>> places;
  for (const Cell& cell : before.memory) places[cell.address.place->id][0].store(cell);
  for (const Cell& cell : after.memory) places[cell.address.place->id][1].store(cell);
  for (const Event* event : {&before, &after}) {
    for (const Cell& cell : event->memory) {
      if (world_.course.isStopped()) return std::nullopt;
      const auto valueIn = [&](const Cells& cells) {
        return cells.load(world_, cell.address, [&] { return memory.unwritten(cell.address); });
      };
      const Term first = valueIn(places[cell.address.place->id][0]);
      const Term second = valueIn(places[cell.address.place->id][1]);
      if (!mayAgree(first, second)) return std::pair(Cell{cell.address, first}, Cell{cell.address, second});
    }
  }
  return std::nullopt;
}

std::uint32_t Trace::numberOf(Memory::State state) {
  world_.course.spend(std::ssize(states_) / 8);
  const auto known = std::ranges::find(states_, state);
  if (known != states_.end()) return known - states_.begin();
  states_.push_back(std::move(state));
  return states_.size() - 1;
}

}  // namespace jopt::symbolic
