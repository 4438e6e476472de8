// Keeps the fields of an object that does not leave its method in locals. Its constructor, and each method
// that it is passed to, is inlined for that.
//
//     Point p = new Point(a, b); return p.x + p.y;    becomes    return a + b;

#include "ir/ssa/frequency.h"
#include "optimizer/candidates/candidate.h"
#include "optimizer/cleanup/passes.h"
#include "optimizer/rewrite/object_web.h"

namespace jopt {
namespace {

void replaceObject(Rewrite& rewrite, ssa::Value allocation) {
  constexpr unsigned mostCalls = 32;
  ssa::Function& function = rewrite.function;
  for (unsigned inlined = 0; inlined <= mostCalls && rewrite.refusal.empty(); ++inlined) {
    simplifyPhis(function);
    const ssa::ControlFlow flow(function);
    const ssa::ObjectWeb web(function, flow, rewrite.context, allocation);
    rewrite.refusal = web.refusal();
    if (!rewrite.refusal.empty()) return;
    if (web.calls().empty()) return web.replaceByFields(function);
    const std::vector<double> frequencies = blockFrequencies(function, flow);
    const auto [block, position] = web.calls().front();
    const Candidate inlining =
        inliningOfCall({rewrite.context, rewrite.bodies, function, flow, frequencies}, block, position);
    if (inlining.apply) {
      inlining.apply(rewrite);
    } else {
      rewrite.refusal = "it is passed to " + inlining.subject + ", and " + inlining.refusal;
    }
  }
  if (rewrite.refusal.empty()) rewrite.refusal = "it is passed to too many methods";
}

}  // namespace

void proposeReplacingObjects(const MethodView& view, std::vector<Candidate>& candidates) {
  const Context& context = view.context;
  constexpr std::uint64_t cyclesOfCall = 130;
  // A JVM does this itself, and knows more.
  if (!context.target.isSoftware(machineOpcode(Opcode::new_))) return;
  std::set<ssa::Value> proposed;
  for (const ssa::BlockId block : view.flow.order) {
    for (const ssa::Value value : view.function.blocks[block].body) {
      const ssa::Node& node = view.function[value];
      if (!node.is(Opcode::new_) || view.function.blocks[block].offPath || proposed.contains(value) ||
          !context.program.classes().contains(node.className()))
        continue;
      const ssa::ObjectWeb web(view.function, view.flow, context, value);
      proposed.insert(web.members().begin(), web.members().end());
      Candidate& candidate =
          candidates.emplace_back(Candidate{node.origin, displayName(node.className()), web.refusal()});
      if (!candidate.refusal.empty()) continue;
      const std::uint64_t ofCalls = web.calls().size() * cyclesOfCall;
      candidate.cycles =
          view.frequencies[block] *
          static_cast<double>(context.cyclesOf(view.function.method->owner, node.asInstruction()) + ofCalls);
      candidate.apply = [value](Rewrite& rewrite) { replaceObject(rewrite, value); };
    }
  }
}

}  // namespace jopt
