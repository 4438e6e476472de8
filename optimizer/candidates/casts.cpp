// Drops casts and type tests that must succeed. Where the verifier still needs a cast, the trial fails to
// verify and the cast stays.
//
//     Object o = node;          becomes    return node.key;
//     return ((Node) o).key;

#include "classfile/model/descriptor.h"
#include "ir/editing/editing.h"
#include "optimizer/candidates/candidate.h"

namespace jopt {
namespace {

/// The verifier lets any object pass for an interface, so such a declaration proves nothing. JOP mishandles
/// arrays.
bool isSurelyA(const MethodView& view, ssa::Value value, ssa::BlockId block, Symbol wanted) {
  const Program& program = view.context.program;
  const auto proves = [&](Symbol known) {
    const Class* type = known.empty() || isArrayClass(known) ? nullptr : program.findClass(known);
    return type && !type->isInterface() && program.isSubtype(known, wanted);
  };
  return proves(view.types().classOf(value)) || proves(view.values().at(value, block).exactClass);
}

void dropTest(ssa::Function& function, ssa::BlockId block, ssa::Value test) {
  ssa::Substitution substitution;
  const ssa::Value object = function[test].operands[0];
  substitution.replace(test, function[test].is(Opcode::checkcast) ? object : function.constant(1));
  eraseFromBody(function.blocks[block], [&](ssa::Value value) { return value == test; });
  substitution.applyTo(function);
}

}  // namespace

void proposeDroppingCasts(const MethodView& view, std::vector<Candidate>& candidates) {
  for (const ssa::BlockId block : view.flow.order) {
    for (const ssa::Value value : view.function.blocks[block].body) {
      const ssa::Node& node = view.function[value];
      if ((!node.is(Opcode::checkcast) && !node.is(Opcode::instanceof)) ||
          !isSurelyA(view, node.operands[0], block, node.className()))
        continue;
      if (node.is(Opcode::instanceof) && view.values().at(node.operands[0], block).maybeNull) continue;
      candidates.push_back(
          {.origin = node.origin,
           .subject = std::string(nameOf(node.opcode)) + " " + displayName(node.className()),
           .cycles = view.frequencies[block] * static_cast<double>(view.context.cyclesOf(
                                                   view.function.method->owner, node.asInstruction())),
           .bytes = -3,
           .apply = [block, value](Rewrite& rewrite) { dropTest(rewrite.function, block, value); }});
    }
  }
}

}  // namespace jopt
