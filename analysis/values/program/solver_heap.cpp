// The members of ProgramSolver for fields and elements, and for how cells grow.

#include "analysis/heap/summaries.h"
#include "analysis/initialisation/class_initialisation.h"
#include "analysis/values/program/solver.h"
#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

/// A cell with more sites lets them escape, and is foreign from then on.
constexpr std::size_t mostSites = 256;

/// Around the constants that the function compares with, where a growing field or parameter tends to stop.
std::vector<std::int64_t> thresholdsOf(const ssa::Function& function) {
  std::vector<std::int64_t> thresholds{0};
  for (const ssa::Block& block : function.blocks) {
    if (block.exit.operands.size() != 2) continue;
    for (const ssa::Value operand : block.exit.operands) {
      if (const std::optional<std::int64_t> limit = function.intConstant(operand))
        thresholds.insert(thresholds.end(), {*limit - 1, *limit, *limit + 1});
    }
  }
  std::ranges::sort(thresholds);
  return thresholds;
}

}  // namespace

std::uint32_t ProgramSolver::fieldIndex(const Field& field) {
  const auto [found, isNew] = summary_.fieldIndex_.try_emplace(&field, summary_.fields_.size());
  if (!isNew) return found->second;
  const Semantics& semantics = calls_.semantics();
  ProgramSummary::FieldEntry& entry = summary_.fields_.emplace_back();
  entry.initial = ValueInfo::zero(typeOfDescriptor(field.descriptor));
  if (field.isStatic() && field.constantValue) {
    // JOP's linker does not apply the attribute.
    const ValueInfo stated = storedAs(ValueInfo::of(*field.constantValue), field.descriptor);
    entry.initial = semantics.initialisesEagerly() ? join(entry.initial, stated) : stated;
  }
  // A library's final field may be set by code that is not followed.
  const bool onlyReadOutside = field.flags.has(Flag::Final) && !semantics.hasReflection() &&
                               !calls_.program().findClass(field.owner)->isLibrary;
  entry.isTracked = (!calls_.isUsedFromOutside(field) || onlyReadOutside) &&
                    !summary_.effects().changesUnseen(field) &&
                    !semantics.isPinned(calls_.program(), field) && field.owner != stringClassName() &&
                    !summary_.effects().sites().hasStoresAnywhere();
  return found->second;
}

ValueInfo ProgramSolver::allocate(const Allocation& allocation) {
  return summary_.sites_.valueAt(IdSet::of(summary_.sites_.add(allocation, current_->context)));
}

void ProgramSolver::publishRows(const Step& step, const Evaluation& state) {
  const Allocations& dimensions = summary_.methods_[current_->method].allocations.at(step.node);
  const auto counts = state.plan().operandsOf(step);
  for (std::size_t i = 0; i < dimensions.size(); ++i) {
    const Opcode load = dimensions[i].load;
    ValueInfo row = allocate(dimensions[i]);
    if (dimensions[i].startsWithZeros) storeElement(load, row, ValueInfo::zero(movedType(load)));
    if (i == 0) continue;
    if (const Range length = meet(state[counts[i]].range, row.length); !length.isEmpty()) row.length = length;
    storeElement(Opcode::aaload, allocate(dimensions[i - 1]), row);
  }
}

void ProgramSolver::storeField(const Field* field, const ValueInfo& object, const ValueInfo& value) {
  using enum Cell::Kind;
  const std::uint32_t index = field == nullptr ? 0 : summary_.fieldIndex_.at(field);
  const bool isTracked = field != nullptr && summary_.fields_[index].isTracked;
  if (!isTracked || calls_.isUsedFromOutside(*field)) escape(value.sites);
  if (!isTracked) return;
  putInHeap(value);
  const auto storeIn = [&](Cell cell) {
    grow(cell, storedAs(value, field->descriptor), typeOfDescriptor(field->descriptor));
  };
  storeIn({Stored, index});
  if (!field->isStatic()) {
    for (const HeapSite site : object.sites.ids()) storeIn({StoredAtSite, index, site});
    if (object.isForeign && !calls_.semantics().runsOnJdk()) storeIn({StoredAtSite, index});
  } else if (calls_.semantics().initialisesEagerly()) {
    const Method& storer = *calls_.methods()[current_->method];
    const Effects& effects = summary_.effects();
    if (effects.initialisation().mayRunAtBoot(storer)) storeIn({StoredAtBoot, index});
    if (!storer.isClassInitialiser() || effects.summaries().hasThreadsAtBoot()) storeIn({StoredLater, index});
  }
}

void ProgramSolver::storeElement(Opcode load, const ValueInfo& array, const ValueInfo& value) {
  putInHeap(value);
  if (array.isForeign) escape(value.sites);
  for (const HeapSite site : array.sites.ids()) {
    if (!summary_.sites()[site].isArray()) continue;
    if (SiteView(summary_).hasEscaped(site)) {
      escape(value.sites);
    } else {
      grow({Cell::Kind::Elements, static_cast<std::uint32_t>(load), site}, value, movedType(load));
    }
  }
}

/// JOP's method counts words, so it may copy half a long.
void ProgramSolver::copyElements(const ValueInfo& source, const ValueInfo& target) {
  if (target.isForeign) escape(view_.ofElement(Opcode::aaload, source).sites);
  for (const HeapSite site : target.sites.ids()) {
    const Opcode load = summary_.sites()[site].load;
    if (load == Opcode::nop) continue;
    storeElement(load, target.from(IdSet::of(site)),
                 view_.ofElement(load, load == Opcode::laload ? ValueInfo() : source));
  }
  // The stores above may have been to the source.
  const std::size_t cellsKnown = current_->cellsRead.size();
  noteReads();
  current_->isStale |= current_->cellsRead.size() != cellsKnown;
}

void ProgramSolver::putInHeap(const ValueInfo& value) {
  for (const HeapSite site : value.sites.ids()) {
    if (!summary_.sites()[site].isArray()) raise(Cell::ofSite(Cell::Kind::IsInHeap, site));
  }
}

/// The fields of an object stay tracked, since only instructions and exposed fields can get at them.
void ProgramSolver::escape(IdSet sites) {
  std::vector<HeapSite> pending(sites.ids().begin(), sites.ids().end());
  while (!pending.empty()) {
    const HeapSite site = pending.back();
    pending.pop_back();
    if (!raise(Cell::ofSite(Cell::Kind::HasEscaped, site))) continue;
    const auto elements =
        summary_.cells_.find({Cell::Kind::Elements, static_cast<std::uint32_t>(Opcode::aaload), site});
    if (elements != summary_.cells_.end())
      std::ranges::copy(elements->second.sites.ids(), std::back_inserter(pending));
  }
}

void ProgramSolver::wakeReaders(Cell cell) {
  const auto readers = readers_.find(cell);
  if (readers == readers_.end()) return;
  for (Instance* reader : readers->second) reader->isStale = true;
}

bool ProgramSolver::raise(Cell flag) {
  const bool isNew = summary_.cells_.try_emplace(flag).second;
  if (isNew) wakeReaders(flag);
  return isNew;
}

void ProgramSolver::grow(Cell cell, const ValueInfo& value, Type type) {
  if (grow(summary_.cells_.try_emplace(cell, ValueInfo::none()).first->second, value, type))
    wakeReaders(cell);
}

/// Only a cell that keeps growing, by a method that keeps being evaluated, is widened.
bool ProgramSolver::grow(ValueInfo& old, const ValueInfo& value, Type type) {
  ValueInfo joined = join(old, value);
  if (joined.sites.ids().size() > mostSites) {
    escape(joined.sites);
    joined.isForeign = true;
  }
  if (joined.isForeign && joined.sites != old.sites)
    joined.sites = joined.sites.where([&](HeapSite site) { return !SiteView(summary_).hasEscaped(site); });
  if (joined == old) return false;
  const unsigned growths = current_->evaluations > 1 && !old.isNone() ? ++growths_[&old] : 0;
  if (growths > 3 && (!value.range.constant() || growths > 32)) {
    std::vector<std::int64_t>& thresholds = work_[current_->method].thresholds;
    if (thresholds.empty())
      thresholds = thresholdsOf(summary_.methods_[current_->method].planned->plan.function);
    static constexpr std::array<std::int64_t, 3> coarse{-1, 0, UINT16_MAX};
    const ValueInfo wide =
        widen(old, value, type, growths <= 8 ? std::span<const std::int64_t>(thresholds) : coarse);
    joined.range = wide.range;
    joined.length = wide.length;
  }
  old = joined;
  return true;
}

}  // namespace jopt
