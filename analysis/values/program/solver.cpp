#include "analysis/values/program/solver.h"

#include <bit>
#include <utility>

#include "analysis/values/engine/fixpoint.h"
#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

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

ProgramSolver::ProgramSolver(ProgramSummary& summary)
    : summary_(summary), calls_(summary.calls()), work_(summary.methods_.size()) {
  for (MethodIndex index = 0; index < work_.size(); ++index) survey(index);
  if (summary.effects().sites().hasStoresAnywhere()) {
    for (auto& field : summary_.fields_) field.isTracked = false;
    summary_.escaped_ = UINT64_MAX;
  }
}

void ProgramSolver::survey(MethodIndex index) {
  const Method& method = *calls_.methods()[index];
  auto& entry = summary_.methods_[index];
  if (calls_.isUsedFromOutside(method) || method.isClassInitialiser() || calls_.callers(method).empty())
    callUnseen(method);
  if (!method.code) return;
  for (const Instruction& instruction : method.code->instructions) {
    if (isInvoke(instruction.opcode)) continue;
    if (const Method* handler = calls_.semantics().softwareHandler(calls_.program(), instruction))
      callUnseen(*handler);
  }
  if (!entry.planned) {
    surveyOpaque(method);
    return;
  }
  const Plan& plan = entry.planned->plan;
  entry.allocations = numbering_.number(plan);
  for (const Step& step : plan.steps) {
    if (step.kind != Step::Kind::Operation) continue;
    if (step.field != nullptr) {
      auto& readers = fieldReaders_[fieldIndex(*step.field)];
      if (plan.function[step.node].type != Type::Void && (readers.empty() || readers.back() != index))
        readers.push_back(index);
    } else if (step.targets != nullptr) {
      for (const Method* target : step.targets->methods) {
        if (summary_.find(*target) != nullptr)
          work_[summary_.methodIndex_.at(target)].callers.push_back(index);
      }
    }
  }
}

/// A method with no SSA form may do anything with what it names.
void ProgramSolver::surveyOpaque(const Method& method) {
  for (const Method* callee : calls_.callees(method)) callUnseen(*callee);
  for (const Instruction& instruction : method.code->instructions) {
    const Field* field =
        isFieldAccess(instruction.opcode) ? calls_.program().resolveField(instruction.member()) : nullptr;
    if (field != nullptr) summary_.fields_[fieldIndex(*field)].isTracked = false;
  }
}

std::uint32_t ProgramSolver::fieldIndex(const Field& field) {
  const auto [found, isNew] = summary_.fieldIndex_.try_emplace(&field, summary_.fields_.size());
  if (!isNew) return found->second;
  const Semantics& semantics = calls_.semantics();
  ProgramSummary::FieldEntry& entry = summary_.fields_.emplace_back();
  fieldReaders_.emplace_back();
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
                    !semantics.isPinned(calls_.program(), field) && field.owner != "java/lang/String";
  return found->second;
}

void ProgramSolver::callUnseen(const Method& method) {
  const auto found = summary_.methodIndex_.find(&method);
  if (found == summary_.methodIndex_.end() || work_[found->second].isCalledUnseen) return;
  auto& entry = summary_.methods_[found->second];
  const auto unknown = unknownArguments(method);
  for (std::size_t i = 0; i < unknown.size(); ++i)
    entry.parameters[i] = join(entry.parameters[i], unknown[i]);
  entry.isCalled = work_[found->second].isStale = work_[found->second].isCalledUnseen = true;
}

void ProgramSolver::run() {
  for (bool busy = true; std::exchange(busy, false);) {
    for (MethodIndex index = work_.size(); index-- > 0;) {
      if (std::exchange(work_[index].isStale, false) && summary_.methods_[index].isCalled) evaluate(index);
    }
    for (Work& work : work_) {
      work.isStale = work.isStale || (work.sitesRead & changedSites_) != 0;
      busy = busy || work.isStale;
    }
    changedSites_ = 0;
    busy = busy || resumeAfterLengthsOfNull();
  }
}

/// JOP does not fault there. But most such arrays are null only until a store is seen, so this comes last.
bool ProgramSolver::resumeAfterLengthsOfNull() {
  if (calls_.semantics().faultsAreExceptions()) return false;
  bool resumes = false;
  for (Work& work : work_) {
    if (std::exchange(work.stopsAtLengthOfNull, false)) resumes = work.isStale = work.nullHasLength = true;
  }
  return resumes;
}

ValueInfo ProgramSolver::perform(const Step& step, const Evaluation& state) {
  if (isArrayLoad(step.opcode)) work_[current_].sitesRead |= state[step.left].sites;
  return summary_.resultOf(step, state);
}

void ProgramSolver::evaluate(MethodIndex index) {
  auto& entry = summary_.methods_[index];
  if (!entry.planned) return;
  current_ = index;
  ++work_[index].evaluations;
  const Plan& plan = entry.planned->plan;
  Evaluation state(plan, entry.parameters,
                   {.faultsEndPaths = true, .nullHasLength = work_[index].nullHasLength});
  solve(state, this);
  work_[index].stopsAtLengthOfNull = false;
  for (StepIndex step = 0; step < plan.steps.size(); ++step) {
    if (state.hasRun(step) && plan.steps[step].kind == Step::Kind::Operation)
      publish(plan.steps[step], state);
  }

  const Symbol descriptor = signatureOf(entry.name.descriptor).result;
  ValueInfo result = ValueInfo::none();
  for (const ssa::BlockId block : plan.order) {
    if (!state.reachesExit(block) || !isReturn(plan.function.blocks[block].exit.opcode)) continue;
    const Slot returned = plan.blocks[block].exitOperand;
    result = join(result, returned == noSlot ? ValueInfo() : storedAs(state[returned], descriptor));
  }
  if (work_[index].isCalledUnseen) escape(result.sites);
  if (!grow(entry.result, result, typeOfDescriptor(descriptor)) || descriptor == "V") return;
  for (const MethodIndex caller : work_[index].callers) work_[caller].isStale = true;
}

void ProgramSolver::publish(const Step& step, const Evaluation& state) {
  const auto operands = state.plan().operandsOf(step);
  if (step.opcode == Opcode::putfield || step.opcode == Opcode::putstatic) {
    storeField(step.field, state[operands.back()]);
  } else if (isArrayStore(step.opcode)) {
    const int kind = static_cast<int>(step.opcode) - static_cast<int>(Opcode::iastore);
    ValueInfo value = storedAs(state[operands.back()], "IJFDLBCS"[kind], movedType(step.opcode));
    // An array of booleans keeps only the lowest bit.
    if (step.opcode == Opcode::bastore)
      value.range = join(value.range, value.range.isWithin(0, 1) ? Range::none() : Range{0, 1});
    storeElement(opcodeAfter(Opcode::iaload, kind), state[step.left].sites, value);
  } else if (step.opcode == Opcode::arraylength) {
    work_[current_].stopsAtLengthOfNull |= state[step.result].isNone() && !work_[current_].nullHasLength;
  } else if (allocatesArray(step.opcode)) {
    publishAllocation(step, state);
  } else if (isInvoke(step.opcode) || step.opcode == Opcode::invokedynamic) {
    publishCall(step, state);
  }
}

void ProgramSolver::publishCall(const Step& step, const Evaluation& state) {
  const auto operands = state.plan().operandsOf(step);
  const Dispatch dispatch(step, state);
  bool isSeen = dispatch.isComplete;
  for (const Method* target : dispatch.methods) {
    const auto found = summary_.methodIndex_.find(target);
    if (found == summary_.methodIndex_.end() || !summary_.methods_[found->second].planned) {
      isSeen = false;
      continue;
    }
    auto& callee = summary_.methods_[found->second];
    const bool checksReceiver =
        !target->isStatic() && (!target->isPrivate() || state.plan().faultsAreExceptions());
    if (checksReceiver && state[step.left].isNull()) continue;
    bool grew = !std::exchange(callee.isCalled, true);
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const ValueInfo argument =
          i == 0 && checksReceiver ? state[operands[i]].withoutNull() : state[operands[i]];
      grew |= grow(callee.parameters[i], argument,
                   state.plan().function[state.plan().slots[operands[i]].value].type);
    }
    work_[found->second].isStale |= grew;
  }
  if (isSeen) return;
  for (const Slot operand : operands) escape(state[operand].sites);
  if (dispatch.isComplete) return;
  // The result counts as foreign, whichever method gives it.
  for (const Method* target : dispatch.methods) callUnseen(*target);
}

void ProgramSolver::publishAllocation(const Step& step, const Evaluation& state) {
  const ArrayAllocations& dimensions = summary_.methods_[current_].allocations.at(step.node);
  const auto counts = state.plan().operandsOf(step);
  for (std::size_t i = 0; i < dimensions.size(); ++i) {
    const ArrayAllocation& array = dimensions[i];
    if (array.startsWithZeros) storeElement(array.load, array.site, ValueInfo::zero(movedType(array.load)));
    if (i == 0) continue;
    const Range length = meet(state[counts[i]].range, {0, INT32_MAX});
    storeElement(Opcode::aaload, dimensions[i - 1].site,
                 ValueInfo::array(length.isEmpty() ? Range{0, INT32_MAX} : length, array.site));
  }
}

void ProgramSolver::storeField(const Field* field, const ValueInfo& value) {
  const std::uint32_t index = field == nullptr ? 0 : summary_.fieldIndex_.at(field);
  const bool isTracked = field != nullptr && summary_.fields_[index].isTracked;
  if (!isTracked || calls_.isUsedFromOutside(*field)) escape(value.sites);
  if (!isTracked || !grow(summary_.fields_[index].stored, storedAs(value, field->descriptor),
                          typeOfDescriptor(field->descriptor)))
    return;
  for (const MethodIndex reader : fieldReaders_[index]) work_[reader].isStale = true;
}

void ProgramSolver::storeElement(Opcode load, ArraySites sites, const ValueInfo& value) {
  if ((sites & summary_.escaped_) != 0) escape(value.sites);
  auto& row = summary_.elements_[static_cast<int>(load) - static_cast<int>(Opcode::iaload)];
  for (sites &= ~summary_.escaped_; sites != 0; sites &= sites - 1) {
    const int bit = std::countr_zero(sites);
    if (grow(row[bit], value, movedType(load))) changedSites_ |= ArraySites{1} << bit;
  }
}

void ProgramSolver::escape(ArraySites sites) {
  const auto& references =
      summary_.elements_[static_cast<int>(Opcode::aaload) - static_cast<int>(Opcode::iaload)];
  while ((sites &= ~summary_.escaped_) != 0) {
    const int bit = std::countr_zero(sites);
    summary_.escaped_ |= ArraySites{1} << bit;
    changedSites_ |= ArraySites{1} << bit;
    sites |= references[bit].sites;
  }
}

/// Only a cell that keeps growing, by a method that keeps being evaluated, is widened.
bool ProgramSolver::grow(ValueInfo& cell, const ValueInfo& value, Type type) {
  const ValueInfo joined = join(cell, value);
  if (joined == cell) return false;
  Work& work = work_[current_];
  const unsigned growths = work.evaluations > 1 && !cell.isNone() ? ++growths_[&cell] : 0;
  if (growths <= 3 || (value.range.constant() && growths <= 32)) {
    cell = joined;
    return true;
  }
  if (work.thresholds.empty())
    work.thresholds = thresholdsOf(summary_.methods_[current_].planned->plan.function);
  static constexpr std::array<std::int64_t, 3> coarse{-1, 0, UINT16_MAX};
  cell = widen(cell, value, type, growths <= 8 ? std::span<const std::int64_t>(work.thresholds) : coarse);
  return true;
}

}  // namespace jopt
