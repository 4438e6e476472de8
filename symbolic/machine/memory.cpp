#include "symbolic/machine/memory.h"

#include <utility>

#include "classfile/model/descriptor.h"

namespace jopt::symbolic {

Term Memory::load(Address address) {
  address.object = world_.privateName(address.object);
  const auto cells = places_.find(address.place->id);
  if (cells == places_.end()) return unwritten(address);
  return cells->second.load(world_, address, [&] { return unwritten(address); });
}

void Memory::store(Address address, Term value) {
  address.object = world_.privateName(address.object);
  Cells& cells = places_[address.place->id];
  cells.store({address, holdsReferences(*address.place) ? world_.privateName(value) : value});
  if (!world_.isConcrete()) world_.course.spend(std::ssize(cells.inOrder()) / 16);
}

bool Memory::mayTouch(const Conduct& conduct, bool byWriting, const Address& address) {
  const Conduct::Reach reach = byWriting ? conduct.writes : conduct.reads;
  if (reach != Conduct::Reach::OfTargets)
    return reach == Conduct::Reach::Everything &&
           !(byWriting && world_.facts.spares(conduct, *address.place));
  const Region array =
      address.place->load == Opcode::nop ? anyRegion : world_.objectAt(address.object).known.region;
  return world_.facts.mayTouch(conduct, byWriting, *address.place, array);
}

Term Memory::contentAfter(std::uint32_t event, const Address& address) {
  const auto [known, descriptor] = describe_(address);
  return world_.unknown({Source::Kind::Content, {}, event, address.place},
                        {world_.publicName(address.object), address.index}, descriptor, known);
}

Term Memory::unwritten(const Address& address) {
  const Object* made = world_.newObject(address.object);
  const Term zero = Term::of(0, wordsOf(typeOfDescriptor(address.place->field.descriptor)) == 2);
  if (made != nullptr && !made->publicName) return zero;
  if (made == nullptr && isSettled_(*address.place)) return contentAfter(0, address);
  for (auto change = changes_.rbegin(); change != changes_.rend(); ++change) {
    world_.course.spend(1);
    if (made != nullptr && change->event < made->publishedAt) break;
    if (mayTouch(*change->conduct, true, address)) return contentAfter(change->event, address);
  }
  return made != nullptr ? zero : contentAfter(0, address);
}

std::vector<Cell> Memory::cellsThat(const std::function<bool(const Address&)>& isSeen) {
  std::vector<Cell> seen;
  for (const auto& [id, cells] : places_) {
    world_.course.spend(std::ssize(cells.inOrder()) / 2);
    const auto first = std::ssize(seen);
    std::ranges::copy_if(cells.inOrder(), std::back_inserter(seen),
                         [&](const Cell& cell) { return isSeen(cell.address); });
    const auto own = std::span(seen).subspan(first);
    const auto isApart = [&](const Cell& cell) {
      const Address& address = cell.address;
      return address.index.isConstant() &&
             (address.object == own[0].address.object ||
              (address.object.isConstant() && own[0].address.object.isConstant()));
    };
    if (!std::ranges::all_of(own, isApart)) continue;
    std::ranges::sort(own, {}, [&](const Cell& cell) {
      return std::pair(world_.publicName(cell.address.object), cell.address.index);
    });
  }
  return seen;
}

void Memory::show(Event& event, const Conduct& conduct, std::uint32_t number) {
  const auto publish = [&](Term& reference) {
    if (world_.isPrivate(reference)) {
      world_.publish(reference, number);
      const Object& made = world_.objectAt(reference);
      event.published.push_back({made.length.value_or(Term()), made.known.exactClass});
    }
    reference = world_.publicName(reference);
  };
  for (Event::Operand& operand : event.operands) {
    if (typeOfDescriptor(operand.descriptor) == Type::Reference) publish(operand.value);
  }
  if (conduct.reads == Conduct::Reach::Nothing && !conduct.mayThrow) return;
  // Whoever catches an exception can look anywhere.
  const auto isSeen = [&](const Address& address) {
    return !world_.isPrivate(address.object) && (conduct.mayThrow || mayTouch(conduct, false, address));
  };
  for (std::size_t known = SIZE_MAX; std::exchange(known, event.published.size()) != event.published.size() &&
                                     !world_.course.isStopped();) {
    event.memory = cellsThat(isSeen);
    for (Cell& cell : event.memory) {
      cell.address.object = world_.publicName(cell.address.object);
      if (holdsReferences(*cell.address.place)) publish(cell.value);
    }
  }
}

void Memory::expose(const Conduct& conduct, std::uint32_t number) {
  if (conduct.writes == Conduct::Reach::Nothing) return;
  // Where both builds have been seen to agree, one unknown stands for the old value and for a new one.
  const bool hasSeenAll =
      conduct.reads == Conduct::Reach::Everything && conduct.writes == Conduct::Reach::Everything;
  if (conduct.writes == Conduct::Reach::Everything && conduct.hasOtherTargets) changes_.clear();
  // What the same barrier did before, it may do again.
  std::erase_if(changes_, [&](const Change& earlier) { return earlier.conduct == &conduct; });
  changes_.push_back({number, &conduct});
  for (auto& [id, cells] : places_) {
    world_.course.spend(std::ssize(cells.inOrder()));
    cells.filter([&](Cell& cell) {
      const Address& address = cell.address;
      if (world_.isPrivate(address.object) || !mayTouch(conduct, true, address)) return true;
      if (hasSeenAll) return false;
      // In a concrete run it does write, since it may be one that always does.
      const bool isReference = holdsReferences(*address.place);
      world_.isInexact |= isReference && world_.isPrivate(cell.value);
      if (world_.isConcrete() || world_.isInexact) return false;
      const Term changed = world_.unknownTruth({Source::Kind::Changed, {}, number, address.place},
                                               {world_.publicName(address.object), address.index});
      cell.value = world_.terms.choice(changed, contentAfter(number, address),
                                       isReference ? world_.publicName(cell.value) : cell.value);
      return true;
    });
  }
}

Memory::State Memory::stateFor(const Conduct& function) {
  if (function.reads == Conduct::Reach::Nothing) return {};
  const auto changesIt = [&](const Change& change) {
    world_.course.spend(1);
    return change.conduct->writes == Conduct::Reach::Everything ||
           function.reads == Conduct::Reach::Everything ||
           world_.facts.mayChangeWhatIsRead(*change.conduct, function);
  };
  const auto change = std::find_if(changes_.rbegin(), changes_.rend(), changesIt);
  return {change == changes_.rend() ? 0 : change->event,
          cellsThat([&](const Address& address) { return mayTouch(function, false, address); })};
}

}  // namespace jopt::symbolic
