#include "analysis/values/program/summary.h"

#include "analysis/values/program/counter_fields.h"
#include "analysis/values/program/dispatch.h"
#include "analysis/values/program/site_view.h"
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

namespace {

std::optional<unsigned> subjectOf(const Method& method) {
  if (!method.isStatic()) return 0;
  const std::vector<Symbol>& parameters = signatureOf(method.descriptor).parameters;
  const auto object = std::ranges::find_if(parameters, [](Symbol descriptor) {
    return descriptor.view().starts_with('L') && descriptor != "Ljava/lang/String;";
  });
  return object == parameters.end() ? std::nullopt : std::optional<unsigned>(object - parameters.begin());
}

}  // namespace

ProgramSummary::ProgramSummary(const CallGraph& calls, const Effects& effects)
    : calls_(calls),
      effects_(effects),
      fieldUses_([&] { return FieldUses(calls_, effects_); }),
      methods_(calls.methods().size()),
      sites_(calls) {
  parallelFor(methods_.size(), [&](std::size_t index) {
    const Method& method = *calls.methods()[index];
    MethodEntry& entry = methods_[index];
    entry.name = method.ref();
    entry.code = method.code;
    entry.parameters.assign(unknownArguments(method).size(), ValueInfo::none());
    entry.subject = subjectOf(method);
    entry.planned = plan(method);
    entry.isFollowed = entry.planned != nullptr;
  });
  for (const Method* method : calls.methods()) methodIndex_.emplace(method, methodIndex_.size());
  initialisation_ = FieldInitialisation(*this);
}

/// A stated range is of what a load gives, so such a load must stay in use.
std::unique_ptr<PlannedCode> ProgramSummary::plan(const Method& method) const {
  auto built = calls_.functions()->of(method);
  if (!built) return nullptr;
  std::optional<CountersAsPhis> counters = withCountersAsPhis(
      *built, calls_, [&]() -> const FieldUses& { return fieldUses(); },
      [&](const Field& field) {
        return isFollowed(field) && !effects_.isVolatile(field) && method.code->facts.reads.empty() &&
               std::ranges::count(calls_.program().memberFacts().fields, field.ref(), &FieldRange::field) ==
                   0;
      });
  if (!counters) return std::make_unique<PlannedCode>(std::move(built), calls_);
  auto planned = std::make_unique<PlannedCode>(
      std::make_shared<const ssa::BuiltFunction>(std::move(counters->function)), calls_);
  planned->loaded = std::move(counters->loaded);
  return planned;
}

/// Where classes are initialised lazily, any instruction may run code. Handlers write the runtime's fields,
/// the statics of its library, and objects of their own.
bool ProgramSummary::isFollowed(const Field& field) const {
  const Semantics& semantics = calls_.semantics();
  return semantics.initialisesEagerly() && !effects_.changesUnseen(field) &&
         !effects_.sites().hasStoresAnywhere() &&
         !(field.isStatic() ? semantics.isInRuntimePackage(field.owner)
                            : semantics.isRuntimeClass(field.owner));
}

bool ProgramSummary::outlastsBarrier(const Field& field, std::span<const Method* const> callees) const {
  return isFollowed(field) && !effects_.isVolatile(field) &&
         std::ranges::none_of(callees,
                              [&](const Method* callee) { return fieldUses().mayWrite(*callee, &field); });
}

void ProgramSummary::dropCode() {
  // They are read off the code as it is now.
  if (calls_.semantics().initialisesEagerly()) fieldUses();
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
  return SiteView(*this).ofField(field, reader, ValueInfo());
}

ValueInfo ProgramSummary::ofResult(const Method& method) const {
  const MethodEntry* entry = find(method);
  return entry != nullptr && entry->isFollowed ? entry->result
                                               : ValueInfo::unknown(signatureOf(method.descriptor).result);
}

ValueInfo ProgramSummary::ofElement(Opcode load, const ValueInfo& array) const {
  return SiteView(*this).ofElement(load, array);
}

ValueInfo ProgramSummary::resultOf(const Step& step, const Evaluation& state) const {
  const ssa::Function& function = state.plan().function;
  const ssa::Node& node = function[step.node];
  if (node.type == Type::Void || allocatesArray(step.opcode)) return {};
  if (step.field != nullptr) return ofField(*step.field, *function.method);
  if (isArrayLoad(step.opcode)) return ofElement(step.opcode, state[step.left]);
  const Dispatch dispatch(step, state, nullptr);
  if (!dispatch.isComplete) return resultByType(node);
  ValueInfo result = ValueInfo::none();
  for (const Dispatch::Target& target : dispatch.targets) result = join(result, ofResult(*target.method));
  return result;
}

}  // namespace jopt
