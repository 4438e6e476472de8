#include "optimizer/optimizer.h"

#include <utility>

#include "analysis/calls/unknowns.h"
#include "analysis/reach/reachability.h"
#include "classfile/model/names.h"
#include "classfile/store.h"
#include "optimizer/candidates/candidate.h"
#include "optimizer/cleanup/cleanup.h"
#include "optimizer/enums/unboxing.h"
#include "optimizer/program/access.h"
#include "optimizer/program/shrink.h"
#include "optimizer/queue/rounds.h"
#include "optimizer/stack/stack_budget.h"
#include "prepare/mend/handlers.h"
#include "support/error.h"
#include "targets/description/description.h"
#include "targets/linker/linker.h"

namespace jopt {
namespace {

/// The stages of `optimize`. Each says why it stands where it does. They share the SSA of each method
/// that has not changed, and no other analysis.
class Pipeline {
 public:
  Pipeline(Program& program, const Target& target, const Usage& usage, OptimizerOptions options,
           Diagnostics& diagnostics)
      : program_(program),
        target_(target),
        usage_(usage),
        options_(std::move(options)),
        diagnostics_(diagnostics) {}

  OptimizerResult run() && {
    boundInput();
    dropUnreachableInput();
    measureInput();
    emptyUnusedHandlers();
    unboxEnums();
    bindProfile();
    makeStatic();
    while (!rewriteMethods()) {
    }
    result_.decisions.insert(result_.decisions.begin(), unboxings_.begin(), unboxings_.end());
    dropWhatDied();
    measureOutput();
    return std::move(result_);
  }

 private:
  /// As `wcet` does it. Code that turns out to be dead may keep it from having a bound.
  void boundInput() try { result_.before = detailedBounds(); } catch (const NoBound&) {
    result_.before.clear();
  }

  /// The handlers are sealed first, as it is the input that decides which of them are mended.
  void dropUnreachableInput() {
    sealHandlers(program_, target_, usage_);
    removeUnreachable(program_, target_.semantics(), usage_);
  }

  /// A limit such as `110%` refers to this size, so dead code in the input buys no bytes.
  void measureInput() {
    result_.sizeBefore = writtenCodeSize(program_);
    const SizeLimit& limit = options_.maxCodeSize;
    result_.sizeLimit = limit.relative ? result_.sizeBefore * limit.amount / 10000 : limit.amount;
    if (result_.before.empty()) result_.before = detailedBounds();
  }

  /// After the measuring: any linker takes these handlers, so their bytes are a saving that the queue may
  /// spend.
  void emptyUnusedHandlers() {
    if (!target_.description().runtime.handlerClass.empty())
      removeUnreachable(program_, target_.semantics(), usage_, UnusedHandlers::Empty);
  }

  /// A profile counts the instructions as they are. Lookups of objects may cost more than it saves.
  void unboxEnums() {
    if (options_.profile || options_.disabledKinds.contains(std::string(unboxingKind)) ||
        !mayUnboxEnums(program_, target_, usage_))
      return;
    const std::uint64_t size = writtenCodeSize(program_);
    const std::vector<EntryBound> boxed = detailedBounds();
    const Context context(program_, target_, usage_, {}, functions_);
    StackBudget stack(context, options_.stackReserve);
    const NamePatterns untouched(options_.untouchedPatterns);
    EnumUnboxing unboxing(program_, context,
                          [&](const Method& method, const std::shared_ptr<const Code>& code) {
                            return untouched.matches(method.ref()) ||
                                   (context.calls.isReachable(method) && !stack.admits(method, code));
                          });
    if (unboxing.enums().empty()) return;
    // The SSA of a method whose code has not changed may have parameters of the old types.
    functions_ = std::make_shared<ssa::FunctionCache>();
    const bool pays =
        writtenCodeSize(program_) <= std::max(size, result_.sizeLimit) && raisesNoBoundOf(boxed);
    for (const Symbol name : unboxing.enums()) {
      const Method& initialiser = *classInitialiserOf(*program_.findClass(name));
      unboxings_.push_back({std::string(unboxingKind), initialiser.ref(),
                            initialiser.code->instructions.front().origin, displayName(name), pays,
                            pays ? "it raises no bound" : "it would raise a bound, or break the size limit"});
    }
    if (pays) return;
    unboxing.toggle();
    functions_ = std::make_shared<ssa::FunctionCache>();
  }

  bool raisesNoBoundOf(const std::vector<EntryBound>& earlier) const try {
    return std::ranges::equal(detailedBounds(), earlier, std::less_equal(), &EntryBound::bound,
                              &EntryBound::bound);
  } catch (const NoBound&) {
    return false;
  }

  /// No method is removed from here on until the queue is done, and none has changed yet.
  void bindProfile() {
    if (options_.profile) runs_ = runsOf(program_, *options_.profile);
  }

  /// It changes descriptors, which the analyses go by, so it comes before them.
  void makeStatic() {
    if (options_.disabledKinds.contains("inline")) return;
    const NamePatterns untouched(options_.untouchedPatterns);
    makePrivateMethodsStatic(program_, target_.semantics(), usage_,
                             [&](const Method& method) { return untouched.matches(method.ref()); });
  }

  /// The queue steers by bounds of the methods as they are now, which are no longer those of `before`. False
  /// if it must start again, as the check found a fault: to put one method back could break the limits.
  bool rewriteMethods() {
    Context context(program_, target_, usage_, options_.disabledKinds, functions_);
    if (differing_.empty()) warnAboutUnknowns(context.calls, diagnostics_);
    context.verifiesEachPass = options_.verifyEachPass;
    const std::vector<EntryBound> bounds =
        usage_.entries.empty() ? std::vector<EntryBound>() : boundEntries(target_, context);
    context.values.dropCode();
    const SelfCheck check(program_, context, target_);
    result_.methods = result_.methodsNotRepresented = 0;
    const Absorptions absorbed = runRounds(program_, context, options_, bounds, runs_, result_);
    if (!options_.checksItself || accept(check.run(absorbed))) return true;
    check.restoreInput();
    return false;
  }

  bool accept(std::vector<MethodVerdict> verdicts) {
    if (countOf(verdicts, symbolic::Verdict::Differs) == 0) {
      warnOfDifferences(differing_, diagnostics_);
      verdicts.insert(verdicts.end(), differing_.begin(), differing_.end());
      result_.checked = std::move(verdicts);
      return true;
    }
    for (MethodVerdict& verdict : verdicts) {
      if (verdict.comparison.verdict != symbolic::Verdict::Differs) continue;
      options_.miscompiled.insert(verdict.method);
      differing_.push_back(std::move(verdict));
    }
    return false;
  }

  /// Inlining and folding leave methods that nothing calls.
  void dropWhatDied() { removeUnreachable(program_, target_.semantics(), usage_); }

  /// From the final bytecode, as a later `wcet` or `link` will see it, and never from the queue's books.
  void measureOutput() {
    result_.sizeAfter = writtenCodeSize(program_);
    ensure(result_.sizeAfter <= result_.sizeLimit, "the output obeys the size limit");
    mendLibraryHandlers(program_, target_, usage_);
    result_.after = detailedBounds();
    if (usage_.isClosed() && hasRuntime(program_, target_))
      result_.imageWords = imageWords(program_, target_, usage_);
  }

  std::vector<EntryBound> detailedBounds() const {
    return usage_.entries.empty()
               ? std::vector<EntryBound>()
               : boundEntries(target_, Analyses(program_, target_.semantics(), usage_, functions_),
                              options_.boundDetail);
  }

  Program& program_;
  const Target& target_;
  const Usage& usage_;
  OptimizerOptions options_;
  Diagnostics& diagnostics_;
  std::shared_ptr<ssa::FunctionCache> functions_ = std::make_shared<ssa::FunctionCache>();
  RunsByMethod runs_;
  std::vector<Decision> unboxings_;
  std::vector<MethodVerdict> differing_;
  OptimizerResult result_;
};

}  // namespace

std::vector<std::string> optimizationKinds() {
  std::vector<std::string> names;
  for (const CandidateKind& kind : candidateKinds()) names.emplace_back(kind.name);
  names.insert(names.end(), optionalPasses().begin(), optionalPasses().end());
  names.emplace_back(unboxingKind);
  return names;
}

OptimizerResult optimize(Program& program, const Target& target, const Usage& usage,
                         const OptimizerOptions& options, Diagnostics& diagnostics) {
  return Pipeline(program, target, usage, options, diagnostics).run();
}

}  // namespace jopt
