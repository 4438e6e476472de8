#include "analysis/values/program/site_view.h"

#include "analysis/values/domain/strings.h"
#include "analysis/values/program/dispatch.h"
#include "classfile/model/descriptor.h"

namespace jopt {

ValueInfo objectOf(const Step& access, const Evaluation& state) {
  return access.field->isStatic() || access.left == noSlot ? ValueInfo() : state[access.left];
}

ValueInfo SiteView::read(Cell cell) const {
  if (log_ != nullptr) log_->push_back(cell);
  const auto found = summary_.cells_.find(cell);
  return found == summary_.cells_.end() ? ValueInfo::none() : found->second;
}

bool SiteView::hasEscaped(HeapSite site) const {
  return summary_.effects().sites().hasStoresAnywhere() ||
         !read(Cell::ofSite(Cell::Kind::HasEscaped, site)).isNone();
}

bool SiteView::isConfined(const ValueInfo& object) const {
  return !object.isForeign && std::ranges::none_of(object.sites.ids(), [&](HeapSite site) {
    return site == stringSite || hasEscaped(site) || !read(Cell::ofSite(Cell::Kind::IsInHeap, site)).isNone();
  });
}

std::optional<std::uint32_t> SiteView::trackedIndexOf(const Field& field) const {
  const auto found = summary_.fieldIndex_.find(&field);
  if (found == summary_.fieldIndex_.end() || !summary_.fields_[found->second].isTracked) return std::nullopt;
  return found->second;
}

/// What is stored into a foreign object may go into any: an entry may be given one that never seemed to
/// escape.
ValueInfo SiteView::storedAt(std::uint32_t field, const ValueInfo& object) const {
  if (object.isForeign) return read({Cell::Kind::Stored, field});
  ValueInfo stored = read({Cell::Kind::StoredAtSite, field});
  for (const HeapSite site : object.sites.ids())
    stored = join(stored, read({Cell::Kind::StoredAtSite, field, site}));
  return stored;
}

ValueInfo SiteView::ofField(const Field& field, const Method& reader, const ValueInfo& object) const {
  const CallGraph& calls = summary_.calls();
  const std::optional<std::uint32_t> index = trackedIndexOf(field);
  if (!index) {
    // A device's register may hold any word.
    ValueInfo value = calls.semantics().isHardwareField(calls.program(), field)
                          ? ValueInfo::unknown(typeOfDescriptor(field.descriptor))
                          : ValueInfo::unknown(field.descriptor);
    if (holdsCharacters(calls.program(), field)) value.length = object.length;
    return value;
  }
  const ValueInfo& initial = summary_.fields_[*index].initial;
  if (object.isNull()) return initial;
  const ValueInfo stored = storedAt(*index, object);
  return summary_.find(reader) != nullptr && summary_.initialisation_.precedesReads(field, reader)
             ? stored
             : join(initial, stored);
}

ValueInfo SiteView::storedIn(const Field& field, const ValueInfo& object, const Method& running) const {
  const std::optional<std::uint32_t> index = trackedIndexOf(field);
  if (!index) return ValueInfo::unknown(field.descriptor);
  return field.isStatic() && !running.isClassInitialiser() ? read({Cell::Kind::StoredLater, *index})
                                                           : storedAt(*index, object);
}

ValueInfo SiteView::afterBoot(const Field& field) const {
  const std::optional<std::uint32_t> index = trackedIndexOf(field);
  return index ? join(summary_.fields_[*index].initial, read({Cell::Kind::StoredAtBoot, *index}))
               : ValueInfo::unknown(field.descriptor);
}

ValueInfo SiteView::ofElement(Opcode load, const ValueInfo& array) const {
  const auto isOpen = [&](HeapSite site) { return summary_.sites()[site].isArray() && hasEscaped(site); };
  ValueInfo element = array.isForeign || std::ranges::any_of(array.sites.ids(), isOpen)
                          ? resultByType({.opcode = load, .type = movedType(load)})
                          : ValueInfo::none();
  // To the solver a foreign element is one that has escaped, so the others must be added.
  if (!element.isNone() && load != Opcode::aaload) return element;
  for (const HeapSite site : array.sites.ids())
    element = join(element, read({Cell::Kind::Elements, static_cast<std::uint32_t>(load), site}));
  return element;
}

std::vector<HeapSite> SiteView::contextsOf(std::uint32_t method, const ValueInfo& subject) const {
  std::vector<HeapSite> contexts;
  bool isGeneral = subject.isForeign || subject.maybeNull;
  for (const HeapSite site : subject.sites.ids()) {
    const bool hasOwn =
        summary_.sites()[site].isContext && read({Cell::Kind::IsDiverted, method, site}).isNone();
    if (hasOwn) contexts.push_back(site);
    // The solver may have known an object that has escaped only as a foreign one.
    isGeneral = isGeneral || !hasOwn || (log_ == nullptr && hasEscaped(site));
  }
  if (isGeneral) contexts.push_back(noSite);
  return contexts;
}

/// The solver passes a foreign subject to the general context. For anyone else it may stand for any object.
ValueInfo SiteView::resultOf(const Method& callee, const ValueInfo& subject) const {
  if (log_ == nullptr && subject.isForeign) return summary_.ofResult(callee);
  const std::uint32_t index = summary_.methodIndex_.at(&callee);
  ValueInfo result = ValueInfo::none();
  for (const HeapSite context : contextsOf(index, subject))
    result = join(result, read({Cell::Kind::Result, index, context}));
  return result;
}

ValueInfo SiteView::resultOf(const Step& step, const Evaluation& state) const {
  const Plan& plan = state.plan();
  const ssa::Node& node = plan.function[step.node];
  if (node.type == Type::Void && !constructsString(plan.calls->program(), node)) return {};
  if (step.field != nullptr) return ofField(*step.field, *plan.function.method, objectOf(step, state));
  if (isArrayLoad(step.opcode)) return ofElement(step.opcode, state[step.left]);
  const Dispatch dispatch(step, state, &summary_.sites());
  if (!dispatch.isComplete) return resultByType(node);
  ValueInfo result = ValueInfo::none();
  for (const auto& [callee, first] : dispatch.targets) {
    const ProgramSummary::MethodEntry* entry = summary_.find(*callee);
    if (entry == nullptr || !entry->isFollowed) return resultByType(node);
    ValueInfo subject;
    if (entry->subject)
      subject = *entry->subject == 0 ? first : state[plan.operandsOf(step)[*entry->subject]];
    if (checksReceiver(*callee, plan)) subject.maybeNull = false;
    result = join(result, resultOf(*callee, subject));
  }
  return result;
}

ValueInfo SiteView::afterTypeTest(const Step& step, const Evaluation& state, const ValueInfo& plain) const {
  return summary_.sites().afterTypeTest(state.plan().function[step.node], state[step.left], plain);
}

ValueInfo SiteView::madeBy(const Step& step, const Evaluation& state, const ValueInfo& plain) const {
  const ssa::Function& function = state.plan().function;
  const ProgramSummary::MethodEntry* entry = summary_.find(*function.method);
  if (entry == nullptr || !entry->planned || &entry->planned->plan.function != &function ||
      !entry->allocations.contains(step.node))
    return plain;
  const HeapSites& sites = summary_.sites();
  const Allocation& allocation = entry->allocations.at(step.node).front();
  const ValueInfo subject = entry->subject ? state[function.parameters[*entry->subject]] : ValueInfo();
  IdSet made;
  if (subject.isForeign) {
    made = sites.allOf(allocation);
  } else {
    for (const HeapSite context : contextsOf(summary_.methodIndex_.at(function.method), subject)) {
      if (const std::optional<HeapSite> site = sites.find(allocation, context))
        made = made | IdSet::of(*site);
    }
  }
  return made.empty() ? plain : sites.valueAt(made);
}

}  // namespace jopt
