// These sites are not those of AllocationSites, which the effects need before any value is known. A value
// carries these through branches and contexts.

#include "analysis/values/program/heap_sites.h"

#include <set>
#include <tuple>

#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

Opcode loadOfLetter(char letter) {
  if (letter == 'Z') return Opcode::baload;
  const std::size_t position = std::string_view("IJFDLBCS").find(letter);
  return position == std::string_view::npos ? Opcode::aaload : opcodeAfter(Opcode::iaload, position);
}

Opcode loadOfDimension(const ssa::Node& allocation, std::size_t dimension) {
  constexpr std::string_view lettersByCode = "????ZCFDBSIJ";
  if (allocation.is(Opcode::newarray)) return loadOfLetter(lettersByCode.at(allocation.immediate));
  return allocation.is(Opcode::anewarray) ? Opcode::aaload
                                          : loadOfLetter(allocation.className().view().at(dimension + 1));
}

/// Whether the rest of its block sets each element in turn before any other use, as an initialiser does.
bool isFilledAtOnce(const ssa::Function& function, const ssa::Block& block, ssa::Value array) {
  const auto length = function.intConstant(function[array].operands[0]);
  if (!length || function[array].is(Opcode::multianewarray)) return false;
  std::int32_t filled = 0;
  const auto end = block.body.end() - (block.exit.hasHandlers() ? 1 : 0);
  for (auto at = std::ranges::find(block.body, array); filled < *length && at < end; ++at) {
    const ssa::Node& node = function[*at];
    const auto uses = std::ranges::count(node.operands, array);
    if (uses == 0) continue;
    if (uses > 1 || !isArrayStore(node.opcode) || node.operands[0] != array ||
        function.intConstant(node.operands[1]) != filled)
      return false;
    ++filled;
  }
  return filled == *length && filled > 0;
}

std::set<ssa::Value> storedAsElements(const Plan& plan) {
  std::set<ssa::Value> stored;
  for (const Step& step : plan.steps) {
    if (step.opcode == Opcode::aastore) stored.insert(plan.function[step.node].operands[2]);
  }
  return stored;
}

}  // namespace

bool allocatesArray(Opcode opcode) {
  return opcode == Opcode::newarray || opcode == Opcode::anewarray || opcode == Opcode::multianewarray;
}

HeapSites::HeapSites(const CallGraph& calls)
    : program_(calls.program()), hasObjects_(!calls.semantics().runsOnJdk()) {
  add({allocations_++, stringClassName()}, noSite);
}

/// Boxes, builders and exceptions are many, and hold nothing that is called.
Allocation HeapSites::objectOf(Symbol className) {
  static const Symbol throwable("java/lang/Throwable");
  if (className == stringClassName()) return (*this)[stringSite];
  return {.id = allocations_++,
          .className = className,
          .isContext = packageOf(className) != "java/lang" && !program_.isSubtype(className, throwable)};
}

std::map<ssa::Value, Allocations> HeapSites::number(const Plan& plan) {
  const ssa::Function& function = plan.function;
  std::map<ssa::Value, Allocations> allocations;
  // The rows of a literal table share an allocation, since there may be thousands.
  const std::set<ssa::Value> rows = storedAsElements(plan);
  std::map<std::tuple<Opcode, Symbol, ssa::Value>, std::uint32_t> literalRows;
  for (const Step& step : plan.steps) {
    if (step.kind != Step::Kind::Operation) continue;
    const ssa::Node& node = function[step.node];
    if (node.is(Opcode::new_) && hasObjects_ && program_.hasWholeHierarchy(node.className()))
      allocations[step.node] = {objectOf(node.className())};
    if (!allocatesArray(step.opcode)) continue;
    const bool isLiteral = isFilledAtOnce(function, function.blocks[plan.slots[step.node].block], step.node);
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      Allocation array{
          allocations_++, {}, loadOfDimension(node, i), !isLiteral && i + 1 == node.operands.size()};
      if (isLiteral && rows.contains(step.node)) {
        const Symbol element = node.is(Opcode::newarray) ? Symbol() : node.className();
        array.id = literalRows.try_emplace({array.load, element, node.operands[0]}, array.id).first->second;
      }
      allocations[step.node].push_back(array);
    }
  }
  return allocations;
}

HeapSites::Key HeapSites::keyOf(const Allocation& allocation, HeapSite maker) const {
  if (maker == noSite || allocation.className == stringClassName()) return {allocation.id, noSite, noSite};
  return {allocation.id, sites_[maker].key[0], sites_[maker].key[1]};
}

HeapSite HeapSites::add(const Allocation& allocation, HeapSite maker) {
  const auto [number, isNew] = numbers_.try_emplace(keyOf(allocation, maker), sites_.size());
  if (isNew) sites_.push_back({allocation, number->first});
  return number->second;
}

std::optional<HeapSite> HeapSites::find(const Allocation& allocation, HeapSite maker) const {
  const auto found = numbers_.find(keyOf(allocation, maker));
  return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

IdSet HeapSites::allOf(const Allocation& allocation) const {
  IdSet all;
  for (auto at = numbers_.lower_bound({allocation.id}); at != numbers_.end() && at->first[0] == allocation.id;
       ++at)
    all = all | IdSet::of(at->second);
  return all;
}

ValueInfo HeapSites::valueAt(IdSet sites) const {
  return part(ValueInfo().withoutNull(), sites);
}

ValueInfo HeapSites::part(const ValueInfo& reference, IdSet only) const {
  ValueInfo part = reference.from(only);
  if (part.sites.empty()) return part;
  const Symbol first = (*this)[only.ids().front()].className;
  if (std::ranges::all_of(only.ids(), [&](HeapSite site) { return (*this)[site].className == first; }))
    part.exactClass = first;
  return part;
}

/// JOP's tests of arrays are not to be relied on, so nothing follows for those.
ValueInfo HeapSites::afterTypeTest(const ssa::Node& test, const ValueInfo& reference,
                                   const ValueInfo& plain) const {
  const Symbol type = test.className();
  if (reference.sites.empty() || isArrayClass(type) || program_.findClass(type) == nullptr) return plain;
  const auto isInstance = [&](HeapSite site) { return program_.isSubtype((*this)[site].className, type); };
  const auto isArray = [&](HeapSite site) { return (*this)[site].isArray(); };
  const IdSet passing = reference.sites.where([&](HeapSite site) {
    return isArray(site) || isInstance(site) || !program_.hasWholeHierarchy((*this)[site].className);
  });
  if (test.is(Opcode::checkcast)) return join(part(reference, passing), reference.foreignPart());
  if (reference.isForeign) return plain;
  const bool isSure = !reference.maybeNull && std::ranges::none_of(reference.sites.ids(), isArray) &&
                      std::ranges::all_of(reference.sites.ids(), isInstance);
  return ValueInfo::number({isSure ? 1 : 0, passing.empty() ? 0 : 1});
}

}  // namespace jopt
