// Each .ssa file beside this one is named after a clean-up pass or a kind of candidate. It has a method's
// descriptor, its SSA text, and after an arrow what the pass makes of it. `./dev expect` writes that part
// anew.

#include <catch2/catch.hpp>
#include <cstdlib>
#include <deque>
#include <functional>
#include <map>

#include "ir/ssa/builder.h"
#include "ir/ssa/frequency.h"
#include "optimizer/candidates/candidate.h"
#include "optimizer/cleanup/cleanup.h"
#include "optimizer/cleanup/passes.h"
#include "support/files.h"
#include "tests/support/firmware.h"
#include "tests/support/paths.h"
#include "tests/support/programs.h"
#include "tests/support/text_function.h"

namespace jopt::test {
namespace {

constexpr std::string_view arrow = "=>\n";

/// What the texts may name. It is a library, so that nothing is known of its fields.
const Context& textContext() {
  static const Program program = programOf({{"t/Text.java", R"(package t;
public class Text {
  public static int total;
  public static volatile int port;
  public int key;
  public static int twice(int x) { return x + x; }
  public static int scale(int x, int by) { return x * by + by; }
})"}});
  static const Context context(program, shippedTarget("jop"), {.isSingleThreaded = true});
  return context;
}

class InputBodies : public jopt::Bodies {
 public:
  const ssa::Function* functionOf(const Method& method) const override {
    return &functions_.emplace_back(*ssa::build(method, *method.code));
  }
  std::string whyKept(const Method& /*method*/) const override { return "it has no SSA form"; }
  unsigned sizeOf(const Method& method) const override { return codeLength(*method.code); }
  bool diesWithOneCall(const Method& /*method*/) const override { return false; }

 private:
  mutable std::deque<ssa::Function> functions_;
};

using CleanUpPass = std::function<bool(ssa::Function&, const ssa::ControlFlow&, const Context&)>;

const std::map<std::string, CleanUpPass>& cleanUpPasses() {
  static const std::map<std::string, CleanUpPass> passes{
      {"dead-code", [](auto& function, auto&, auto& context) { return removeDeadCode(function, context); }},
      {"flow", [](auto& function, auto&, auto&) { return simplifyFlow(function); }},
      {"phis", [](auto& function, auto&, auto&) { return simplifyPhis(function); }},
      {"reuse-load",
       [](auto& function, auto& flow, auto& context) { return reuseLoads(function, flow, context, true); }},
      {"hoist", hoistInvariants},
      {"ranges", applyRanges},
      {"remove-store", removeStores},
      {"selects", computeSelects},
      {"value-numbering", numberValues}};
  return passes;
}

/// Applies the kind's first candidate, and cleans up as a trial does.
ssa::Function withCandidate(const CandidateKind& kind, const TextFunction& input) {
  const InputBodies bodies;
  const std::vector<double> frequencies = blockFrequencies(input.function, input.flow);
  std::vector<Candidate> candidates;
  kind.propose({textContext(), bodies, input.function, input.flow, frequencies}, candidates);
  REQUIRE_FALSE(candidates.empty());
  const Candidate& first = candidates.front();
  REQUIRE(first.refusal.empty());
  Rewrite rewrite{textContext(), bodies, input.function};
  if (first.helper) {
    const bool isOwn = first.helper->source == &input.method;
    auto draft = std::get<HelperDraft>(first.helper->draft(
        textContext(), isOwn ? input.function : *bodies.functionOf(*first.helper->source)));
    rewrite.helper = draft.method.ref();
    if (draft.caller) rewrite.function = std::move(*draft.caller);
  }
  if (first.apply) first.apply(rewrite);
  cleanUp(rewrite.function, textContext(), Aim::Speed);
  return std::move(rewrite.function);
}

void checkPassOn(const std::string& name, const std::function<ssa::Function(TextFunction&)>& run) {
  const std::filesystem::path file = sourceFolder() / "tests/optimizer/passes" / (name + ".ssa");
  const std::string text = readFile(file);
  const std::size_t start = text.find('\n') + 1;
  const std::size_t end = text.find(arrow);
  TextFunction input(std::string_view(text).substr(0, start - 1),
                     std::string_view(text).substr(start, end - start));
  input.method.code = methodOf(textContext().program, "t.Text.twice").code;
  const ssa::Function output = run(input);
  REQUIRE_THAT(ssa::findBrokenInvariant(output).value_or(""), Catch::Equals(""));
  const std::string found = text.substr(0, end + arrow.size()) + ssa::toText(output);
  if (std::getenv("JOPT_EXPECT") != nullptr) writeFileAtomically(file, found);
  CHECK(found == readFile(file));
}

TEST_CASE("each clean-up pass gives the expected SSA", "[passes]") {
  const auto& [name, pass] = GENERATE(from_range(cleanUpPasses()));
  CAPTURE(name);
  checkPassOn(name, [&run = pass](TextFunction& input) {
    CHECK(run(input.function, input.flow, textContext()));
    return input.function;
  });
}

TEST_CASE("each kind of candidate gives the expected SSA", "[passes]") {
  const CandidateKind kind = GENERATE(from_range(candidateKinds().begin(), candidateKinds().end()));
  CAPTURE(kind.name);
  checkPassOn(std::string(kind.name), [&](const TextFunction& input) { return withCandidate(kind, input); });
}

}  // namespace
}  // namespace jopt::test
