#include "optimizer/optimizer.h"

#include <utility>

#include "analysis/reach/reachability.h"
#include "classfile/model/names.h"
#include "classfile/store.h"
#include "optimizer/arithmetic/own_arithmetic.h"
#include "optimizer/candidates/candidate.h"
#include "optimizer/cleanup/cleanup.h"
#include "optimizer/enums/unboxing.h"
#include "optimizer/interfaces/merging.h"
#include "optimizer/program/access.h"
#include "optimizer/program/shrink.h"
#include "optimizer/queue/checked_passes.h"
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
        passes_(program, target, usage, options_, result_, diagnostics) {}

  OptimizerResult run() && {
    boundInput();
    dropUnreachableInput();
    measureInput();
    emptyUnusedHandlers();
    mergeInterfaces();
    unboxEnums();
    // A profile counts the instructions as they are.
    if (!options_.profile) takeArithmetic(OwnArithmetic::Scope::WithoutDivisions);
    bindProfile();
    makeStatic();
    rewriteMethods();
    dropWhatDied();
    passes_.finish();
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

  /// A profile names methods by their descriptors.
  void mergeInterfaces() {
    if (options_.profile || options_.disabledKinds.contains(std::string(mergingKind)) ||
        !mayMergeInterfaces(program_, target_, usage_))
      return;
    if (mergeSoleImplementations(program_, Context(program_, target_, usage_, {}, functions_), options_,
                                 result_.decisions))
      functions_ = std::make_shared<ssa::FunctionCache>();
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
      result_.decisions.push_back(
          {std::string(unboxingKind), initialiser.ref(), initialiser.code->instructions.front().origin,
           displayName(name), pays,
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

  std::int64_t room() const {
    return static_cast<std::int64_t>(std::min<std::uint64_t>(result_.sizeLimit, INT32_MAX)) -
           static_cast<std::int64_t>(writtenCodeSize(program_));
  }

  bool fitsImage() const {
    return !options_.maxImageBytes || 4 * imageWords(program_, target_, usage_) <= *options_.maxImageBytes;
  }

  /// Calls `use` with the routines that the program could call as it is now.
  auto withArithmetic(OwnArithmetic::Scope scope, const auto& use) {
    const Context context(program_, target_, usage_, {}, functions_);
    const std::vector<EntryBound> bounds =
        usage_.entries.empty() ? std::vector<EntryBound>() : boundEntries(target_, context);
    const bool forWorst = options_.objective == Objective::Worst;
    OwnArithmetic arithmetic(program_, context, options_, forWorst ? bounds : std::span<const EntryBound>(),
                             scope);
    return use(arithmetic, bounds);
  }

  /// Each handler that dies makes room for more routines.
  void takeArithmetic(OwnArithmetic::Scope scope) {
    const auto takeSome = [&](OwnArithmetic& arithmetic, const std::vector<EntryBound>& bounds) {
      std::vector<Decision> decisions;
      const bool took = !meetsDeadlines(bounds) && arithmetic.take(room(), decisions);
      const bool pays = took && room() >= 0 && fitsImage() && raisesNoBoundOf(bounds);
      if (!pays) arithmetic.undo();
      std::erase_if(result_.decisions, [](const Decision& earlier) {
        return earlier.kind == arithmeticKind && !earlier.applied;
      });
      for (Decision& decision : decisions) {
        if (decision.applied && !pays)
          std::tie(decision.applied, decision.reason) =
              std::pair(false, "it would raise a bound, or break the size limit");
        result_.decisions.push_back(std::move(decision));
      }
      return pays;
    };
    for (bool took = true; took && mayUseOwnArithmetic(program_, target_, options_);) {
      took = withArithmetic(scope, takeSome);
      emptyUnusedHandlers();
    }
  }

  bool meetsDeadlines(const std::vector<EntryBound>& bounds) const {
    return options_.objective == Objective::Worst &&
           std::ranges::all_of(bounds, [&](const EntryBound& entry) {
             const auto deadline = options_.deadlines.find(entry.method);
             return deadline != options_.deadlines.end() && entry.latestEnd() <= deadline->second;
           });
  }

  /// The first pass leaves room for the routines that come after it. More passes are worth their time only
  /// where the cycles are exact.
  void rewriteMethods() {
    constexpr unsigned mostPasses = 5;
    const bool repeats = options_.objective == Objective::Worst && target_.traits().timingIsExact;
    std::int64_t reserve = 0;
    if (mayUseOwnArithmetic(program_, target_, options_))
      reserve = withArithmetic(OwnArithmetic::Scope::All, [](OwnArithmetic& arithmetic, const auto&) {
        return arithmetic.bytesWanted();
      });
    passes_.run(result_.sizeLimit - std::clamp<std::int64_t>(room(), 0, reserve), functions_, runs_);
    if (reserve > 0) {
      dropWhatDied();
      takeArithmetic(OwnArithmetic::Scope::All);
    }
    for (unsigned pass = 1; repeats && pass < mostPasses; ++pass) {
      emptyUnusedHandlers();
      if (!passes_.run(result_.sizeLimit, functions_, {})) break;
    }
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
  std::shared_ptr<ssa::FunctionCache> functions_ = std::make_shared<ssa::FunctionCache>();
  RunsByMethod runs_;
  OptimizerResult result_;
  CheckedPasses passes_;
};

}  // namespace

std::vector<std::string> optimizationKinds() {
  std::vector<std::string> names;
  for (const CandidateKind& kind : candidateKinds()) names.emplace_back(kind.name);
  names.insert(names.end(), optionalPasses().begin(), optionalPasses().end());
  for (const std::string_view kind : {unboxingKind, mergingKind, arithmeticKind}) names.emplace_back(kind);
  return names;
}

OptimizerResult optimize(Program& program, const Target& target, const Usage& usage,
                         const OptimizerOptions& options, Diagnostics& diagnostics) {
  return Pipeline(program, target, usage, options, diagnostics).run();
}

}  // namespace jopt
