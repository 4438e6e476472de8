#include "analysis/values/program/solver.h"

#include <utility>

#include "analysis/heap/summaries.h"
#include "analysis/values/engine/fixpoint.h"
#include "analysis/values/program/dispatch.h"
#include "classfile/model/descriptor.h"
#include "ir/ssa/operation_types.h"

namespace jopt {
namespace {

constexpr std::size_t mostInstances = 64;

/// JOP's copies by address, which would let all arrays of the collections escape.
bool copiesArrays(const Method& method) {
  return method.owner == "java/lang/System" && method.name == "arraycopy" &&
         method.descriptor == "(Ljava/lang/Object;ILjava/lang/Object;II)V";
}

}  // namespace

ProgramSolver::ProgramSolver(ProgramSummary& summary)
    : summary_(summary), calls_(summary.calls()), work_(summary.methods_.size()) {
  for (MethodIndex index = 0; index < work_.size(); ++index) survey(index);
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
  entry.allocations = summary_.sites_.number(entry.planned->plan);
  for (const Step& step : entry.planned->plan.steps) {
    if (step.field != nullptr) fieldIndex(*step.field);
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

ProgramSolver::Instance& ProgramSolver::instanceOf(MethodIndex method, HeapSite context) {
  const auto [instance, isNew] = work_[method].instances.try_emplace(context, Instance{method, context});
  if (isNew)
    instance->second.parameters.assign(summary_.methods_[method].parameters.size(), ValueInfo::none());
  return instance->second;
}

void ProgramSolver::callUnseen(const Method& method) {
  const auto found = summary_.methodIndex_.find(&method);
  if (found == summary_.methodIndex_.end()) return;
  Instance& instance = instanceOf(found->second, noSite);
  if (std::exchange(instance.isCalledUnseen, true)) return;
  std::ranges::transform(instance.parameters, unknownArguments(method), instance.parameters.begin(),
                         [](const ValueInfo& seen, const ValueInfo& unseen) { return join(seen, unseen); });
  instance.isStale = true;
}

void ProgramSolver::run() {
  for (bool busy = true; std::exchange(busy, false) || resumeAfterLengthsOfNull();) {
    for (MethodIndex index = work_.size(); index-- > 0;) {
      for (auto& [context, instance] : work_[index].instances) {
        if (!std::exchange(instance.isStale, false)) continue;
        evaluate(instance);
        busy = true;
      }
    }
  }
  joinInstances();
}

void ProgramSolver::joinInstances() {
  for (MethodIndex index = 0; index < work_.size(); ++index) {
    auto& entry = summary_.methods_[index];
    entry.isCalled = !work_[index].instances.empty();
    for (const auto& [context, instance] : work_[index].instances) {
      for (std::size_t i = 0; i < entry.parameters.size(); ++i)
        entry.parameters[i] = join(entry.parameters[i], instance.parameters[i]);
      const auto result = summary_.cells_.find({Cell::Kind::Result, index, context});
      if (result != summary_.cells_.end()) entry.result = join(entry.result, result->second);
    }
  }
}

/// JOP does not fault there. But most such arrays are null only until a store is seen, so this comes last.
bool ProgramSolver::resumeAfterLengthsOfNull() {
  if (calls_.semantics().faultsAreExceptions()) return false;
  bool resumes = false;
  for (Work& work : work_) {
    for (auto& [context, instance] : work.instances) {
      if (std::exchange(instance.stopsAtLengthOfNull, false))
        resumes = instance.isStale = instance.nullHasLength = true;
    }
  }
  return resumes;
}

ValueInfo ProgramSolver::perform(const Step& step, const Evaluation& state) {
  return allocatesArray(step.opcode)
             ? allocate(summary_.methods_[current_->method].allocations.at(step.node).front())
             : view_.resultOf(step, state);
}

ValueInfo ProgramSolver::sharpen(const Step& step, const Evaluation& state, const ValueInfo& plain) {
  if (step.opcode != Opcode::new_) return view_.afterTypeTest(step, state, plain);
  const auto& allocations = summary_.methods_[current_->method].allocations;
  return allocations.contains(step.node) ? allocate(allocations.at(step.node).front()) : plain;
}

void ProgramSolver::evaluate(Instance& instance) {
  const auto& entry = summary_.methods_[instance.method];
  if (!entry.planned) return;
  current_ = &instance;
  ++instance.evaluations;
  const Plan& plan = entry.planned->plan;
  Evaluation state(plan, instance.parameters,
                   {.faultsEndPaths = true, .nullHasLength = instance.nullHasLength});
  solve(state, this);
  noteReads();
  instance.stopsAtLengthOfNull = false;
  for (StepIndex step = 0; step < plan.steps.size(); ++step) {
    if (state.hasRun(step) && plan.steps[step].kind == Step::Kind::Operation)
      publish(plan.steps[step], state);
  }
  for (const ssa::BlockId block : plan.order) {
    if (state.reachesExit(block) && plan.function.blocks[block].exit.opcode == Opcode::athrow)
      escape(state[plan.blocks[block].exitOperand].sites);
  }
  const ValueInfo result = resultOfFunction(state);
  if (instance.isCalledUnseen) escape(result.sites);
  grow({Cell::Kind::Result, instance.method, instance.context}, result,
       typeOfDescriptor(signatureOf(entry.name.descriptor).result));
}

void ProgramSolver::noteReads() {
  std::vector<Cell>& known = current_->cellsRead;
  std::ranges::sort(log_);
  log_.erase(std::ranges::unique(log_).begin(), log_.end());
  std::erase_if(log_, [&](Cell cell) { return std::ranges::binary_search(known, cell); });
  for (const Cell cell : log_) readers_[cell].push_back(current_);
  std::ranges::inplace_merge(known, known.insert(known.end(), log_.begin(), log_.end()));
  log_.clear();
}

void ProgramSolver::publish(const Step& step, const Evaluation& state) {
  const auto operands = state.plan().operandsOf(step);
  if (isFieldStore(step.opcode)) {
    storeField(step.field, step.opcode == Opcode::putfield ? state[step.left] : ValueInfo(),
               state[operands.back()]);
  } else if (isArrayStore(step.opcode)) {
    const int kind = distanceBetween(Opcode::iastore, step.opcode);
    ValueInfo value = storedAs(state[operands.back()], "IJFDLBCS"[kind], movedType(step.opcode));
    // An array of booleans keeps only the lowest bit.
    if (step.opcode == Opcode::bastore)
      value.range = join(value.range, value.range.isWithin(0, 1) ? Range::none() : Range{0, 1});
    storeElement(arrayLoadFor(step.opcode), state[step.left], value);
  } else if (step.opcode == Opcode::arraylength) {
    current_->stopsAtLengthOfNull |= state[step.result].isNone() && !current_->nullHasLength;
  } else if (allocatesArray(step.opcode)) {
    publishRows(step, state);
  } else if (isInvoke(step.opcode) || step.opcode == Opcode::invokedynamic) {
    publishCall(step, state);
  }
}

void ProgramSolver::publishCall(const Step& step, const Evaluation& state) {
  const Plan& plan = state.plan();
  std::vector<ValueInfo> operands;
  ssa::Types types;
  for (const Slot operand : plan.operandsOf(step)) {
    operands.push_back(state[operand]);
    types.push_back(plan.function[plan.slots[operand].value].type);
  }
  const Dispatch dispatch(step, state, &summary_.sites());
  if (!dispatch.isComplete) {
    for (const ValueInfo& operand : operands) escape(operand.sites);
    // The result counts as foreign, whichever method gives it.
    for (const Dispatch::Target& target : dispatch.targets) callUnseen(*target.method);
    return;
  }
  const auto isFollowed = [&](const Dispatch::Target& target) {
    const auto* entry = summary_.find(*target.method);
    return entry != nullptr && entry->isFollowed;
  };
  for (const Dispatch::Target& target : dispatch.targets) {
    const Method& callee = *target.method;
    std::vector<ValueInfo> arguments = operands;
    if (!callee.isStatic())
      arguments[0] = checksReceiver(callee, plan) ? target.first.withoutNull() : target.first;
    if (!arguments.empty() && arguments[0].isNone()) continue;
    if (copiesArrays(callee)) {
      copyElements(arguments[0], arguments[2]);
      arguments[0] = arguments[2] = {};
    } else if (!std::ranges::all_of(dispatch.targets, isFollowed) && !isObjectConstructor(callee)) {
      for (const ValueInfo& argument : arguments) escape(argument.sites);
      callUnseen(callee);
    }
    if (isFollowed(target))
      call(summary_.methodIndex_.at(&callee), std::move(arguments), {types.data(), types.size()});
  }
}

void ProgramSolver::call(MethodIndex callee, std::vector<ValueInfo> arguments, std::span<const Type> types) {
  const auto pass = [&](HeapSite context) {
    Instance& instance = instanceOf(callee, context);
    for (std::size_t i = 0; i < arguments.size(); ++i)
      instance.isStale |= grow(instance.parameters[i], arguments[i], types[i]);
  };
  auto& entry = summary_.methods_[callee];
  entry.seenReceiver =
      join(entry.seenReceiver, calls_.methods()[callee]->isStatic() ? ValueInfo() : arguments[0]);
  if (!entry.subject) return pass(noSite);

  const HeapSites& sites = summary_.sites();
  const auto& instances = work_[callee].instances;
  ValueInfo& argument = arguments[*entry.subject];
  const ValueInfo subject = argument;
  const IdSet general = subject.sites.where([&](HeapSite site) {
    if (!sites[site].isContext) return true;
    if (instances.size() >= mostInstances && !instances.contains(site)) {
      raise({Cell::Kind::IsDiverted, callee, site});
      return true;
    }
    argument = sites.part(subject.withoutNull(), IdSet::of(site));
    pass(site);
    return false;
  });
  argument = join(sites.part(subject, general), subject.foreignPart());
  if (!argument.isNone()) pass(noSite);
}

}  // namespace jopt
