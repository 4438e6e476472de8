// Rotates, unrolls and unswitches loops. The edits themselves are in ir/editing/loop_shapes.cpp.
//
//     while (i < n) body;                 becomes    if (i < n) do body; while (i < n);
//     for (i = 0; i < 2; i++) f(i);       becomes    f(0); f(1);
//     while (c) { if (k) a; else b; }     becomes    if (k) while (c) a; else while (c) b;

#include <fmt/core.h>

#include <algorithm>

#include "classfile/model/loop_origin.h"
#include "ir/editing/editing.h"
#include "ir/editing/loop_shapes.h"
#include "optimizer/candidates/candidate.h"

namespace jopt {
namespace {

/// A guess: an operation comes with loads and stores.
constexpr int bytesPerNode = 3;
/// The cycles of counting and testing in one iteration.
constexpr double loopOverhead = 12;
/// Beyond this many nodes a trial takes long, and the method would hardly fit.
constexpr std::size_t largestCopy = 900;

/// One loop that is worth a look.
struct LoopView {
  const MethodView& method;
  LoopId id;
  const Loop& shape;
  const LoopInduction& induction;
  std::size_t nodes;
  double entries;
  double iterations;  ///< For one call of the method.

  const ssa::Block& header() const { return method.function.blocks[shape.header]; }

  Origin origin() const {
    LoopOrigin written;
    const auto leaves = [&](const ssa::Edge& edge) { return !method.flow.loops.contains(id, edge.target); };
    for (const ssa::BlockId vertex : shape.vertices) {
      const ssa::Block& block = method.function.blocks[vertex];
      for (const ssa::Value value : block.body)
        written.add(method.function[value].opcode, method.function[value].origin, false);
      written.add(block.exit.opcode, block.exit.origin, std::ranges::any_of(block.exit.edges, leaves));
    }
    return written.find();
  }

  /// The test that ends it after a known count, or null.
  const CounterTest* exactTest() const {
    const CounterTest* test = induction.countedBy();
    return test && test->backEdges ? test : nullptr;
  }

  /// `change` is given the control flow of the copy, which has the same ids.
  template <class Change>
  Candidate candidate(const std::string& subject, double cycles, std::size_t copiedNodes,
                      Change change) const {
    return {.origin = origin(),
            .subject = subject,
            .cycles = cycles,
            .bytes = static_cast<int>(copiedNodes) * bytesPerNode,
            .mayHideBounds = !exactTest() || !shape.children.empty(),
            .apply = [change](Rewrite& rewrite) {
              change(rewrite.function, ssa::ControlFlow(rewrite.function));
            }};
  }
};

template <class Visitor>
void forEachHotLoop(const MethodView& view, Visitor&& visit) {
  for (LoopId id = 0; id < view.flow.loops.loops().size(); ++id) {
    const Loop& shape = view.flow.loops[id];
    const ssa::BlockId preheader = preheaderOf(view.function, view.flow, id);
    if (preheader == ssa::noBlock || view.function.blocks[shape.header].offPath) continue;
    visit(LoopView{view, id, shape, view.inductions()[id], countNodes(view.function, shape.vertices),
                   view.frequencies[preheader], view.frequencies[shape.header]});
  }
}

/// An exception from a callee or a cast is a way out that has no edge.
bool mayThrowOut(const LoopView& loop) {
  const ssa::Function& function = loop.method.function;
  return std::ranges::any_of(loop.shape.vertices, [&](ssa::BlockId block) {
    return std::ranges::any_of(function.blocks[block].body, [&](ssa::Value value) {
      const Opcode opcode = function[value].opcode;
      return (isInvoke(opcode) || opcode == Opcode::invokedynamic || opcode == Opcode::checkcast) &&
             loop.method.context.effectOf(function, value).throws;
    });
  });
}

ssa::HeaderStays timesHeaderStays(const LoopView& loop) {
  ssa::HeaderStays stays{.alwaysRepeats = loop.induction.exitEdges == 1 && !mayThrowOut(loop)};
  for (const CounterTest& test : loop.induction.counterTests) {
    if (test.block == loop.shape.header && test.backEdges) stays.atMost = test.backEdges;
  }
  return stays;
}

/// The cycles of the operations that give the same in each iteration, but that could not be hoisted.
double invariantCycles(const LoopView& loop) {
  const MethodView& view = loop.method;
  std::vector<bool> varies(view.function.nodes.size());
  double cycles = 0;
  for (const ssa::BlockId block : loop.shape.vertices) {
    for (const ssa::Value phi : view.function.blocks[block].phis) varies[phi] = true;
    for (const ssa::Value value : view.function.blocks[block].body) {
      const ssa::Node& node = view.function[value];
      const Effect effect = view.context.effectOf(view.function, value);
      varies[value] = effect.writes || effect.barrier ||
                      std::ranges::any_of(node.operands, [&](ssa::Value operand) { return varies[operand]; });
      if (!varies[value] && effect.throws)
        cycles += view.frequencies[block] * static_cast<double>(view.context.cyclesOf(
                                                view.function.method->owner, node.asInstruction()));
    }
  }
  return cycles;
}

void proposeWholeUnrolling(const LoopView& loop, std::vector<Candidate>& candidates) {
  const std::optional<std::uint64_t> backEdges = loop.method.values().maxBackEdges(loop.id);
  if (!backEdges || *backEdges >= largestCopy / loop.nodes) return;
  const std::size_t bodyNodes =
      loop.nodes - std::min<std::size_t>(loop.nodes - 1, loop.header().phis.size() + 3);
  Candidate candidate = loop.candidate(
      "the whole loop", 1.5 * loopOverhead * loop.iterations + invariantCycles(loop),
      bodyNodes * *backEdges * 2 / 3,
      [id = loop.id, count = *backEdges + 1](ssa::Function& function, const ssa::ControlFlow& flow) {
        peelLoop(function, flow, id, count);
      });
  candidates.push_back(std::move(candidate));
}

/// By a small factor. The result is proposed for unrolling again, at a lower gain for its bytes.
void proposePartUnrolling(const LoopView& loop, std::vector<Candidate>& candidates) {
  const CounterTest* test = loop.exactTest();
  if (!test || !loop.shape.children.empty()) return;
  const std::uint64_t passes = *test->backEdges + 1;
  for (const unsigned factor : {2U, 3U, 5U}) {
    // A remainder leaves the loop in its middle, and other ways out would seem to lie beyond that.
    const bool suits = passes % factor == 0 || (factor == 2 && loop.induction.exitEdges == 1);
    if (!suits || passes <= factor || loop.nodes * factor > largestCopy) continue;
    candidates.push_back(loop.candidate(
        fmt::format("{} iterations in one", factor), loopOverhead * loop.iterations * (factor - 1) / factor,
        loop.nodes * (factor - 1),
        [id = loop.id, factor, exit = ssa::CountedExit{test->block, test->exitEdge, *test->backEdges}](
            ssa::Function& function, const ssa::ControlFlow& flow) {
          unrollLoop(function, flow, id, factor, exit);
        }));
  }
}

}  // namespace

void proposeRotating(const MethodView& view, std::vector<Candidate>& candidates) {
  forEachHotLoop(view, [&](const LoopView& loop) {
    const auto testsAtEnd = [&](const LoopTest& test) {
      return std::ranges::count(loop.shape.latches, test.block) > 0;
    };
    const ssa::Exit& exit = loop.header().exit;
    const auto leaves = [&](const ssa::Edge& edge) {
      return !view.flow.loops.contains(loop.id, edge.target);
    };
    if (!isConditionalBranch(exit.opcode) || std::ranges::none_of(exit.edges, leaves) ||
        std::ranges::any_of(loop.induction.tests, testsAtEnd))
      return;
    if (std::ranges::count(loop.shape.latches, loop.shape.header) > 0) return;
    candidates.push_back(loop.candidate("the loop's test",
                                        loopOverhead * loop.entries + loop.iterations + invariantCycles(loop),
                                        loop.header().body.size(),
                                        [id = loop.id, stays = timesHeaderStays(loop)](
                                            ssa::Function& function, const ssa::ControlFlow& flow) {
                                          rotateLoop(function, flow, id, stays);
                                        }));
  });
}

void proposeUnrolling(const MethodView& view, std::vector<Candidate>& candidates) {
  forEachHotLoop(view, [&](const LoopView& loop) {
    proposeWholeUnrolling(loop, candidates);
    proposePartUnrolling(loop, candidates);
  });
}

void proposeUnswitching(const MethodView& view, std::vector<Candidate>& candidates) {
  const std::vector<ssa::BlockId> homes = definingBlocks(view.function, view.flow);
  forEachHotLoop(view, [&](const LoopView& loop) {
    const auto isInvariant = [&](ssa::Value value) {
      return homes[value] == ssa::noBlock || !view.flow.loops.contains(loop.id, homes[value]);
    };
    for (const ssa::BlockId block : loop.shape.vertices) {
      const ssa::Exit& exit = view.function.blocks[block].exit;
      if (loop.nodes > largestCopy / 4 || !isConditionalBranch(exit.opcode) ||
          !std::ranges::all_of(exit.operands, isInvariant))
        continue;
      Candidate candidate =
          loop.candidate("an invariant test", 8 * view.frequencies[block], loop.nodes * 2 / 3,
                         [id = loop.id, block](ssa::Function& function, const ssa::ControlFlow& flow) {
                           unswitchLoop(function, flow, id, block);
                         });
      candidate.origin = exit.origin;
      candidates.push_back(std::move(candidate));
    }
  });
}

}  // namespace jopt
