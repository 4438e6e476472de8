#include "optimizer/checking/build_comparison.h"

#include <deque>
#include <set>

#include "analysis/reach/reachability.h"
#include "classfile/format/code_hash.h"
#include "ir/graph/closure.h"
#include "optimizer/checking/hierarchy_changes.h"
#include "optimizer/checking/program_facts.h"
#include "optimizer/enums/unboxing.h"
#include "optimizer/program/shrink.h"
#include "support/parallel.h"

namespace jopt {
namespace {

constexpr symbolic::Effort thorough{.inputs = 200,
                                    .stepsForRun = 4'000'000,
                                    .stepsForInputs = 24'000'000,
                                    .stepsForPaths = 1'000'000,
                                    .rounds = 40,
                                    .workForSolver = 30'000'000,
                                    .workForQuestion = 1'000'000};

struct MethodPair {
  const Method* before;
  const Method* after;
  bool isEntry = false;
};

bool isOptimized(const Program& build) {
  return std::ranges::any_of(build.classes(), [](const auto& named) { return named.second.isJoptOutput; });
}

/// What the optimizer leaves of a method that cannot run.
bool isEmptied(const Method& method) {
  return !method.code || (method.code->instructions.size() == 2 &&
                          method.code->instructions[0].opcode == Opcode::aconst_null &&
                          method.code->instructions[1].opcode == Opcode::athrow);
}

/// Of the JDK only plain arithmetic is followed, so that `Math.abs(x)` is the same as its formula.
bool isArithmeticOfJdk(const Method& method) {
  return (method.owner == "java/lang/Math" || method.owner == "java/lang/Integer" ||
          method.owner == "java/lang/Long") &&
         method.isStatic() && method.descriptor.view().find_first_of("L[") == std::string_view::npos;
}

/// The methods that call sites and constants name, which the JVM calls out of the machine's sight.
std::set<MemberRef> methodsOfHandles(const Program& program) {
  std::set<MemberRef> named;
  for (const auto& [name, type] : program.classes()) {
    for (const Method& method : type.methods) {
      for (const Instruction& call :
           method.code ? std::span(method.code->instructions) : std::span<const Instruction>()) {
        if (call.opcode != Opcode::invokedynamic) continue;
        for (const Constant& argument : call.callSite().arguments) {
          if (const auto* handle = std::get_if<MethodHandleConstant>(&argument))
            named.insert({handle->member.owner, handle->member.name, handle->member.descriptor});
        }
      }
    }
  }
  return named;
}

class BuildComparison {
 public:
  BuildComparison(const Program& before, const Program& after, const Target& target, const Usage& usage)
      : before_(before),
        after_(after),
        target_(target),
        analyses_(before, target.semantics(), usage),
        isOptimized_(isOptimized(after)),
        namedByHandles_(methodsOfHandles(before)) {
    if (!isOptimized_) hierarchyChanges_.emplace(before, after);
    const ProgramFacts facts = newFacts();
    for (const auto& [name, type] : after.classes()) {
      for (const Method& method : type.methods) {
        const Method* original = isNumberedHelper(method) ? nullptr : facts.inFirstBuild(method);
        if (original == nullptr && method.isClassInitialiser() && before.classes().contains(name) &&
            !isOptimized_) {
          added_.push_back({&emptyVersionOf(method), &method});
          continue;
        }
        if (original != nullptr) counterparts_.emplace(original, &method);
        if (original == nullptr && isPartOfInterface(method)) added_.push_back({nullptr, &method});
      }
      const Class* old = before.findClass(name);
      const Method* initialiser = old != nullptr && !isOptimized_ ? classInitialiserOf(*old) : nullptr;
      if (initialiser != nullptr && !counterparts_.contains(initialiser))
        counterparts_.emplace(initialiser, &emptyVersionOf(*initialiser));
    }
  }

  std::vector<MethodVerdict> run() const {
    const std::vector<MethodPair> pairs = analyses_.calls.usage().entries.empty() ? allMethods() : entries();
    std::vector<MethodVerdict> verdicts(pairs.size());
    parallelFor(pairs.size(), [&](std::size_t i) {
      verdicts[i] = {(pairs[i].before != nullptr ? pairs[i].before : pairs[i].after)->ref(),
                     comparisonOf(pairs[i])};
    });
    return verdicts;
  }

 private:
  ProgramFacts newFacts() const {
    return {analyses_, target_,
            isOptimized_ ? ProgramFacts::Trust::Analyses : ProgramFacts::Trust::Declarations};
  }

  /// A class without an initialiser is one whose initialiser does nothing.
  const Method& emptyVersionOf(const Method& initialiser) {
    Method& empty = emptyInitialisers_.emplace_back(initialiser);
    Code code;
    code.instructions = {{Opcode::return_}};
    empty.code = std::make_shared<const Code>(std::move(code));
    return empty;
  }

  /// Such as `access$000` or `lambda$step$2`, whose namesake in another build may be something else.
  bool isNumberedHelper(const Method& method) const {
    return !isOptimized_ && method.flags.has(Flag::Synthetic) && !method.flags.has(Flag::Bridge) &&
           (method.isStatic() || method.isPrivate()) &&
           method.name.view().find('$') != std::string_view::npos && !namedByHandles_.contains(method.ref());
  }

  /// Any other method that only one build has is compared as a part of its callers.
  bool isPartOfInterface(const Method& method) const {
    return !isOptimized_ && method.code && !method.isPrivate() && !method.flags.has(Flag::Synthetic);
  }

  const Method* counterpartOf(const Method& method) const {
    const auto found = counterparts_.find(&method);
    return found == counterparts_.end() ? nullptr : found->second;
  }

  std::vector<MethodPair> allMethods() const {
    std::vector<MethodPair> pairs;
    for (const auto& [name, type] : before_.classes()) {
      for (const Method& method : type.methods) {
        const Method* other = counterpartOf(method);
        const bool wasRemoved =
            isOptimized_ && (!analyses_.calls.isReachable(method) || other == nullptr ||
                             (isEmptied(*other) && target_.semantics().isRuntimeClass(name)) || !other->code);
        if (method.code && !wasRemoved && (other != nullptr || isPartOfInterface(method)))
          pairs.push_back({&method, other});
      }
    }
    pairs.insert(pairs.end(), added_.begin(), added_.end());
    return pairs;
  }

  /// With the methods below them that a call may run which cannot be followed.
  std::vector<MethodPair> entries() const {
    const CallGraph& calls = analyses_.calls;
    const ProgramFacts facts = newFacts();
    std::vector<MethodPair> pairs;
    std::unordered_set<const Method*> below;
    for (const MemberRef& name : calls.usage().entries) {
      const Method& entry = *before_.resolveMethod(name);
      pairs.push_back({&entry, counterpartOf(entry), true});
      addClosure(below, entry, [&](const Method& caller) { return calls.callees(caller); });
    }
    for (const Method* caller : calls.methods()) {
      if (!below.contains(caller)) continue;
      for (const Instruction& call : caller->code->instructions) {
        if (!isInvoke(call.opcode)) continue;
        const CallTargets& targets = calls.targets(caller->owner, call);
        if (targets.complete && (targets.methods.size() <= 1 || !facts.receiversOf(call.member()).empty()))
          continue;
        for (const Method* target : targets.methods) {
          const Method* other = counterpartOf(*target);
          if (other != nullptr && std::ranges::count(pairs, target, &MethodPair::before) == 0)
            pairs.push_back({target, other, true});
        }
      }
    }
    return pairs;
  }

  symbolic::Comparison compareFollowing(const MethodPair& pair,
                                        const std::function<bool(const MemberRef&)>& isFollowed,
                                        bool followsEachReceiver) const {
    ProgramFacts facts = newFacts();
    std::unordered_set<const Code*> seen;
    std::optional<std::string> change;
    const auto seeing = [&](const Code* code) {
      if (code != nullptr && !change && seen.insert(code).second) change = changeConcerning(*code);
      return code;
    };
    const auto codeToFollow = [&](const Method& callee) -> const Code* {
      const Class* owner = before_.findClass(callee.owner);
      if (target_.semantics().intrinsic(callee.ref()) ||
          (owner != nullptr && owner->isFromJdk && !isArithmeticOfJdk(callee)))
        return nullptr;
      const Method* original = isNumberedHelper(callee) ? nullptr : facts.inFirstBuild(callee);
      const bool isInOneBuild =
          original == nullptr || (!owner->isLibrary && counterpartOf(*original) == nullptr);
      return isInOneBuild || isFollowed(original->ref()) ? seeing(callee.code.get()) : nullptr;
    };
    symbolic::Comparison comparison =
        compare({before_, *pair.before, *seeing(pair.before->code.get()), codeToFollow, followsEachReceiver},
                {after_, *pair.after, *seeing(pair.after->code.get()), codeToFollow, followsEachReceiver},
                facts, thorough);
    if (change && comparison.verdict != symbolic::Verdict::Differs)
      return {symbolic::Verdict::Unchecked, *change};
    return comparison;
  }

  std::optional<std::string> changeConcerning(const Code& code) const {
    return hierarchyChanges_ ? hierarchyChanges_->concerning(code) : std::nullopt;
  }

  /// Whether the same instructions mean the same in both builds.
  bool linksAlike(const Code& code) const {
    return !changeConcerning(code) && std::ranges::all_of(code.instructions, [&](const Instruction& use) {
      if (isInvoke(use.opcode)) {
        const Method* callee = before_.resolveMethod(use.member());
        return callee == nullptr || !isNumberedHelper(*callee);
      }
      if (!isFieldAccess(use.opcode)) return true;
      const Field* first = before_.resolveField(use.member());
      const Field* second = after_.resolveField(use.member());
      if (first == nullptr || second == nullptr) return first == second;
      return first->owner == second->owner &&
             first->flags.has(Flag::Volatile) == second->flags.has(Flag::Volatile);
    });
  }

  /// How many more instructions of the first method than of the second name each callee.
  std::map<MemberRef, int> surplusOfCalls(const MethodPair& pair) const {
    const ProgramFacts facts = newFacts();
    std::map<MemberRef, int> surplus;
    const auto count = [&](const Program& program, const Method& caller, int sign) {
      for (const Instruction& call : caller.code->instructions) {
        const Method* callee = isInvoke(call.opcode) ? program.resolveMethod(call.member()) : nullptr;
        if (callee != nullptr) surplus[facts.nameOf(*callee)] += sign;
      }
    };
    count(before_, *pair.before, 1);
    count(after_, *pair.after, -1);
    return surplus;
  }

  /// Calls that both builds make stay calls at first, which proves more. But a callee may have changed along
  /// with its caller, so a difference counts only if it is still there when all calls are followed.
  symbolic::Comparison comparisonOf(const MethodPair& pair) const {
    using enum symbolic::Verdict;
    if (pair.before == nullptr || !pair.before->code)
      return {Unchecked, "only the second build has its code"};
    if (pair.after == nullptr || !pair.after->code) return {Unchecked, "only the first build has its code"};
    if (!pair.isEntry) {
      const auto hashOfCode = [&](const Method& method) {
        return stableHashOf(pair.before->ref(), *method.code);
      };
      const std::map<MemberRef, int> surplus = surplusOfCalls(pair);
      const auto hasSurplus = [&](const MemberRef& callee) {
        return surplus.contains(callee) && surplus.at(callee) != 0;
      };
      if (hashOfCode(*pair.before) == hashOfCode(*pair.after) && linksAlike(*pair.before->code) &&
          pair.before->flags.has(Flag::Synchronized) == pair.after->flags.has(Flag::Synchronized) &&
          std::ranges::all_of(surplus, [](const auto& callee) { return callee.second == 0; }))
        return {Proved, "its code is the same"};
      symbolic::Comparison modular = compareFollowing(pair, hasSurplus, false);
      if (modular.verdict == Proved || modular.verdict == Tested) return modular;
    }
    return compareFollowing(pair, [](const MemberRef&) { return true; }, true);
  }

  const Program& before_;
  const Program& after_;
  const Target& target_;
  const Analyses analyses_;
  const bool isOptimized_;
  const std::set<MemberRef> namedByHandles_;
  std::optional<HierarchyChanges> hierarchyChanges_;  ///< `optimize` removes only what nothing can ask for.
  std::deque<Method> emptyInitialisers_;
  std::unordered_map<const Method*, const Method*> counterparts_;
  std::vector<MethodPair> added_;
};

}  // namespace

std::vector<MethodVerdict> compareBuilds(const Program& before, const Program& after, const Target& target,
                                         const Usage& usage) {
  std::vector<MethodVerdict> verdicts = BuildComparison(before, after, target, usage).run();
  if (!isOptimized(after) || !mayUnboxEnums(before, target, usage)) return verdicts;
  // The output does not say whether `optimize` turned its enums into numbers, so the reading that fits it
  // better counts.
  Program unboxed = before;
  removeUnreachable(unboxed, target.semantics(), usage);
  if (EnumUnboxing(unboxed, Context(unboxed, target, usage), [](const auto&...) { return false; })
          .enums()
          .empty())
    return verdicts;
  std::vector<MethodVerdict> others = BuildComparison(unboxed, after, target, usage).run();
  const auto fitOf = [](std::span<const MethodVerdict> all) {
    return std::pair(0 - static_cast<std::ptrdiff_t>(countOf(all, symbolic::Verdict::Differs)), all.size());
  };
  return fitOf(others) > fitOf(verdicts) ? others : verdicts;
}

}  // namespace jopt
