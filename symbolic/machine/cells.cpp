#include "symbolic/machine/cells.h"

#include <utility>

namespace jopt::symbolic {
namespace {

bool isConstant(const Address& address) {
  return address.object.isConstant() && address.index.isConstant();
}

Term areSameAddress(World& world, const Address& first, const Address& second) {
  const Term sameIndex = world.terms.equal(first.index, second.index);
  if (sameIndex.is(0) || first.object == second.object) return sameIndex;
  const bool areElements = first.place->load != Opcode::nop;
  if (areElements && !world.facts.mayOverlap(world.objectAt(first.object).known.region,
                                             world.objectAt(second.object).known.region))
    return {};
  return world.terms.binary(Operation::And, sameIndex, world.areSame(first.object, second.object));
}

}  // namespace

void Cells::store(const Cell& cell) {
  areConstant_ &= isConstant(cell.address);
  if (areConstant_) {
    const auto [position, isNew] =
        positions_.try_emplace({cell.address.object, cell.address.index}, cells_.size());
    if (!isNew) {
      cells_[position->second] = cell;
      return;
    }
  } else {
    std::erase_if(cells_, [&](const Cell& old) { return old.address == cell.address; });
  }
  cells_.push_back(cell);
}

Term Cells::load(World& world, const Address& address, const std::function<Term()>& unwritten) const {
  if (areConstant_ && isConstant(address)) {
    const auto found = positions_.find({address.object, address.index});
    return found == positions_.end() ? unwritten() : cells_[found->second].value;
  }
  world.course.spend(std::ssize(cells_) / 4);
  boost::container::small_vector<std::pair<Term, Term>, 4> chances;
  std::optional<Term> value;
  for (auto cell = cells_.rbegin(); cell != cells_.rend() && !value; ++cell) {
    const Term isHit = areSameAddress(world, address, cell->address);
    if (isHit.is(1)) value = cell->value;
    if (!isHit.isConstant()) chances.emplace_back(isHit, cell->value);
  }
  world.course.spend(4 * std::ssize(chances));
  if (!value) value = unwritten();
  const bool isReference = holdsReferences(*address.place);
  for (auto chance = chances.rbegin(); chance != chances.rend(); ++chance) {
    if (!isReference) {
      value = world.terms.choice(chance->first, chance->second, *value);
    } else if (world.isPrivate(chance->second) || world.isPrivate(*value)) {
      // A private name must stay a constant, or its object could get out unseen.
      world.isInexact = true;
    } else {
      value = world.terms.choice(chance->first, world.publicName(chance->second), world.publicName(*value));
    }
  }
  return *value;
}

void Cells::filter(const std::function<bool(Cell&)>& keep) {
  Cells old = std::exchange(*this, {});
  for (Cell& cell : old.cells_) {
    if (keep(cell)) store(cell);
  }
}

}  // namespace jopt::symbolic
