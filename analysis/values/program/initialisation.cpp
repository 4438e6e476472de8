#include "analysis/values/program/initialisation.h"

#include <utility>

#include "analysis/initialisation/class_initialisation.h"
#include "analysis/values/program/summary.h"

namespace jopt {
namespace {

/// Follows the initialisation of an object or a class, into the methods that it calls, for up to 64 fields.
class InitialisationWalk {
 public:
  using FieldSet = std::uint64_t;
  static constexpr FieldSet allFields = UINT64_MAX;

  InitialisationWalk(const ProgramSummary& summary, const Class& owner, bool ofStatics)
      : summary_(summary), owner_(owner) {
    for (const Field& field : owner.fields) {
      if (field.isStatic() == ofStatics && fields_.size() < 64) fields_.push_back(&field);
    }
  }

  /// `self` is the position of the object among the parameters; statics have none.
  void start(const Method& method, std::optional<std::size_t> self) {
    if (!fields_.empty()) expose(walk(method, self, 0, 0));
  }

  template <class Visitor>
  void forEachInitialised(Visitor&& visit) const {
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      if ((exposed_ >> i & 1) != 0) continue;
      std::vector<const Method*> earlier;
      for (const auto& [method, stored] : visits_) {
        if ((stored >> i & 1) == 0) earlier.push_back(method);
      }
      visit(fields_[i], std::move(earlier));
    }
  }

 private:
  /// Any code may look now, and finds only these fields set.
  FieldSet expose(FieldSet stored) {
    exposed_ |= ~stored;
    return stored;
  }

  /// Returns the fields that are set when the method returns.
  FieldSet walk(const Method& method, std::optional<std::size_t> self, FieldSet stored, unsigned depth) {
    if (isObjectConstructor(method)) return stored;
    const auto* entry = summary_.find(method);
    if (entry == nullptr || !entry->planned || depth > 8 || ++effort_ > 200) return expose(stored);
    visits_.emplace_back(&method, stored);
    const Plan& plan = entry->planned->plan;
    const ssa::Function& function = plan.function;
    const ssa::Value object = self ? function.parameters[*self] : ssa::noValue;
    // The set only grows along a path, so back edges add nothing.
    if (!plan.flow.loops.isReducible()) return expose(stored);
    std::vector<FieldSet> atStart(function.blocks.size(), allFields);
    atStart[ssa::entryBlock] = stored;
    FieldSet atReturn = allFields;
    for (const ssa::BlockId id : plan.order) {
      const ssa::Block& block = function.blocks[id];
      FieldSet before = atStart[id];
      FieldSet after = before;
      for (const ssa::Value value : block.body) {
        before = std::exchange(after, follow(plan, plan.steps[plan.slots[value].step], object, after, depth));
      }
      if (block.exit.operands.size() == 1 && block.exit.operands[0] == object) expose(after);
      for (const ssa::Edge& edge : block.exit.edges) {
        if (std::ranges::count(edge.arguments, object) != 0) expose(before);
        atStart[edge.target] &= edge.exceptional ? before : after;
      }
      if (isReturn(block.exit.opcode)) atReturn &= after;
    }
    return atReturn;
  }

  FieldSet with(FieldSet stored, const Field* field) const {
    const auto found = std::ranges::find(fields_, field);
    return found == fields_.end() ? stored : stored | FieldSet{1} << (found - fields_.begin());
  }

  FieldSet follow(const Plan& plan, const Step& step, ssa::Value object, FieldSet stored, unsigned depth) {
    const ssa::Node& node = plan.function[step.node];
    if (object == ssa::noValue) return followStatic(node, step, stored, depth);
    const auto uses = std::ranges::count(node.operands, object);
    if (uses == 0) return stored;
    const auto position =
        static_cast<std::size_t>(std::ranges::find(node.operands, object) - node.operands.begin());
    if (uses == 1 && position == 0 && step.opcode == Opcode::putfield) return with(stored, step.field);
    if (step.opcode == Opcode::getfield || step.opcode == Opcode::getstatic ||
        step.opcode == Opcode::monitorenter || step.opcode == Opcode::monitorexit)
      return stored;
    return uses == 1 && step.targets != nullptr && step.targets->complete
               ? call(step, position, stored, depth)
               : expose(stored);
  }

  FieldSet followStatic(const ssa::Node& node, const Step& step, FieldSet stored, unsigned depth) {
    const bool isOwn = step.field != nullptr && step.field->owner == owner_.name;
    if (step.opcode == Opcode::putstatic && isOwn) return with(stored, step.field);
    if (summary_.calls().semantics().initialisesEagerly()) {
      const bool isHelper =
          step.opcode == Opcode::invokestatic && node.member().owner == owner_.name && depth < 2;
      return isHelper && step.targets != nullptr && step.targets->complete
                 ? call(step, std::nullopt, stored, depth)
                 : stored;
    }
    // On a JVM, other threads wait for the class. But what this thread runs meanwhile does not.
    const bool runsOtherCode =
        isBetween(step.opcode, Opcode::invokevirtual, Opcode::new_) || isPush(step.opcode) ||
        ((step.opcode == Opcode::getstatic || step.opcode == Opcode::putstatic) && !isOwn);
    return runsOtherCode ? expose(stored) : stored;
  }

  FieldSet call(const Step& step, std::optional<std::size_t> self, FieldSet stored, unsigned depth) {
    FieldSet after = allFields;
    for (const Method* target : step.targets->methods) after &= walk(*target, self, stored, depth + 1);
    return step.targets->methods.empty() ? stored : after;
  }

  const ProgramSummary& summary_;
  const Class& owner_;
  std::vector<const Field*> fields_;
  FieldSet exposed_ = 0;
  std::vector<std::pair<const Method*, FieldSet>> visits_;
  unsigned effort_ = 0;
};

}  // namespace

FieldInitialisation::FieldInitialisation(const ProgramSummary& summary)
    : classes_(&summary.effects().initialisation()), setUp_(summary) {
  const CallGraph& calls = summary.calls();
  // A finaliser sees an object whose constructor threw.
  const bool hasFinalisers =
      calls.semantics().runsOnJdk() &&
      std::ranges::any_of(calls.methods(), [](const Method* method) { return method->name == "finalize"; });
  std::unordered_set<Symbol> seen;
  for (const Method* method : calls.methods()) {
    if (method->isClassInitialiser()) analyseStatics(summary, *method);
    if (method->isConstructor() && !hasFinalisers && seen.insert(method->owner).second)
      analyseInstances(summary, *calls.program().findClass(method->owner));
  }
}

void FieldInitialisation::analyseStatics(const ProgramSummary& summary, const Method& initialiser) {
  const CallGraph& calls = summary.calls();
  const Class& owner = *calls.program().findClass(initialiser.owner);
  // On a JVM the supertypes are initialised in between, and may look.
  if (!calls.semantics().initialisesEagerly() &&
      (owner.superName != "java/lang/Object" || !owner.interfaces.empty()))
    return;
  InitialisationWalk walk(summary, owner, true);
  walk.start(initialiser, std::nullopt);
  walk.forEachInitialised(
      [&](const Field* field, auto earlier) { initialised_.emplace(field, std::move(earlier)); });
}

void FieldInitialisation::analyseInstances(const ProgramSummary& summary, const Class& owner) {
  const CallGraph& calls = summary.calls();
  // Deserialisation skips constructors.
  static const Symbol serializable("java/io/Serializable");
  const Program& program = calls.program();
  if (calls.semantics().runsOnJdk() &&
      (!program.hasWholeHierarchy(owner.name) || program.isSubtype(owner.name, serializable)))
    return;
  InitialisationWalk walk(summary, owner, false);
  for (const Method& method : owner.methods) {
    if (method.isConstructor() && calls.isReachable(method)) walk.start(method, 0);
  }
  walk.forEachInitialised(
      [&](const Field* field, auto earlier) { initialised_.emplace(field, std::move(earlier)); });
}

bool FieldInitialisation::precedesReads(const Field& field, const Method& reader) const {
  if (setUp_.precedes(field, reader)) return true;
  const auto found = initialised_.find(&field);
  return found != initialised_.end() && std::ranges::count(found->second, &reader) == 0 &&
         !(field.isStatic() && classes_->mayRunAtBoot(reader));
}

}  // namespace jopt
