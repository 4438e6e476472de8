#include "analysis/values/program/summary.h"

#include <bit>

#include "classfile/model/descriptor.h"
#include "support/parallel.h"

namespace jopt {

std::vector<ValueInfo> unknownArguments(const Method& method) {
  std::vector<ValueInfo> arguments;
  // JOP calls a private method without looking at the receiver.
  if (!method.isStatic())
    arguments.push_back(method.isPrivate() && !method.isConstructor() ? ValueInfo()
                                                                      : ValueInfo().withoutNull());
  for (const Symbol parameter : signatureOf(method.descriptor).parameters)
    arguments.push_back(ValueInfo::unknown(parameter));
  return arguments;
}

Dispatch::Dispatch(const Step& invoke, const Evaluation& state) {
  if (invoke.targets == nullptr) return;
  methods.assign(invoke.targets->methods.begin(), invoke.targets->methods.end());
  // A call with no target is not trusted to end its path: on JOP, objects can be made from integers.
  isComplete = invoke.targets->complete && !methods.empty();
  const bool isVirtual = invoke.opcode == Opcode::invokevirtual || invoke.opcode == Opcode::invokeinterface;
  if (!isVirtual || (isComplete && methods.size() <= 1) || state[invoke.left].exactClass.empty()) return;
  const Program& program = state.plan().calls->program();
  const Class* receiver = program.findClass(state[invoke.left].exactClass);
  const Method* resolved = program.resolveMethod(state.plan().function[invoke.node].member());
  if (receiver == nullptr || resolved == nullptr) return;
  if (const Method* selected = program.selectMethod(*receiver, *resolved);
      std::ranges::count(methods, selected) != 0) {
    methods = {selected};
    isComplete = true;
  }
}

ProgramSummary::ProgramSummary(const CallGraph& calls, const Effects& effects)
    : calls_(calls), effects_(effects), methods_(calls.methods().size()) {
  for (auto& row : elements_) row.fill(ValueInfo::none());
  parallelFor(methods_.size(), [&](std::size_t index) {
    const Method& method = *calls.methods()[index];
    MethodEntry& entry = methods_[index];
    entry.name = method.ref();
    entry.code = method.code;
    entry.parameters.assign(unknownArguments(method).size(), ValueInfo::none());
    if (auto built = calls.functions()->of(method))
      entry.planned = std::make_unique<PlannedCode>(std::move(built), calls);
    entry.isFollowed = entry.planned != nullptr;
  });
  for (const Method* method : calls.methods()) methodIndex_.emplace(method, methodIndex_.size());
  initialisation_ = FieldInitialisation(*this);
}

void ProgramSummary::dropCode() {
  parallelFor(methods_.size(), [&](std::size_t index) {
    methods_[index].planned.reset();
    methods_[index].code.reset();
    methods_[index].allocations.clear();
  });
}

const ProgramSummary::MethodEntry* ProgramSummary::find(const Method& method) const {
  const auto found = methodIndex_.find(&method);
  return found != methodIndex_.end() && methods_[found->second].name == method.ref()
             ? &methods_[found->second]
             : nullptr;
}

ValueInfo ProgramSummary::ofField(const Field& field, const Method& reader) const {
  const auto found = fieldIndex_.find(&field);
  if (found == fieldIndex_.end() || !fields_[found->second].isTracked) {
    // A device's register may hold any word.
    const bool isDevice = calls_.semantics().isHardwareField(calls_.program(), field);
    return isDevice ? ValueInfo::unknown(typeOfDescriptor(field.descriptor))
                    : ValueInfo::unknown(field.descriptor);
  }
  const FieldEntry& entry = fields_[found->second];
  return find(reader) != nullptr && initialisation_.precedesReads(field, reader)
             ? entry.stored
             : join(entry.initial, entry.stored);
}

ValueInfo ProgramSummary::ofResult(const Method& method) const {
  const MethodEntry* entry = find(method);
  return entry != nullptr && entry->isFollowed ? entry->result
                                               : ValueInfo::unknown(signatureOf(method.descriptor).result);
}

ValueInfo ProgramSummary::ofElement(const ssa::Node& load, const ValueInfo& array) const {
  if ((array.sites & escaped_) != 0) return resultByType(load);
  const auto& row = elements_[static_cast<int>(load.opcode) - static_cast<int>(Opcode::iaload)];
  ValueInfo element = ValueInfo::none();
  for (ArraySites sites = array.sites; sites != 0; sites &= sites - 1)
    element = join(element, row[std::countr_zero(sites)]);
  return element;
}

ValueInfo ProgramSummary::resultOf(const Step& step, const Evaluation& state) const {
  const ssa::Function& function = state.plan().function;
  const ssa::Node& node = function[step.node];
  if (step.field != nullptr && node.type != Type::Void) return ofField(*step.field, *function.method);
  if (node.type == Type::Void) return {};
  if (allocatesArray(step.opcode)) {
    const MethodEntry* entry = find(*function.method);
    const bool isSameCode = entry != nullptr && entry->planned && &entry->planned->plan.function == &function;
    return ValueInfo::array({0, INT32_MAX},
                            isSameCode ? entry->allocations.at(step.node)[0].site : foreignArrays);
  }
  if (isArrayLoad(step.opcode)) return ofElement(node, state[step.left]);
  const Dispatch dispatch(step, state);
  if (!dispatch.isComplete) return resultByType(node);
  ValueInfo result = ValueInfo::none();
  for (const Method* method : dispatch.methods) result = join(result, ofResult(*method));
  return result;
}

}  // namespace jopt
