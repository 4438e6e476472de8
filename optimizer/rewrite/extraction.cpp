#include "optimizer/rewrite/extraction.h"

#include <algorithm>
#include <set>

#include "classfile/model/descriptor.h"
#include "ir/editing/duplication.h"
#include "ir/editing/editing.h"
#include "prepare/legalize/rewrite.h"

namespace jopt::ssa {
namespace {

/// SSA keeps no classes, so they are read off the definitions of a value.
class DeclaredTypes {
 public:
  DeclaredTypes(const Function& function, const ControlFlow& flow)
      : function_(function), flow_(flow), homes_(definingBlocks(function, flow)) {}

  BlockId homeOf(Value value) const { return homes_[value]; }

  /// The descriptor that all the values have. Empty if there is none, or several.
  Symbol of(std::vector<Value> pending, unsigned dimensions = 0) const {
    const Type type = function_[pending.front()].type;
    if (type != Type::Reference)
      return Symbol(std::string_view("IJFD").substr(static_cast<std::size_t>(type), 1));
    std::set<Symbol> found;
    for (std::set<Value> seen; !pending.empty();) {
      const Value value = pending.back();
      pending.pop_back();
      if (!seen.insert(value).second || function_.isNull(value)) continue;
      if (function_[value].kind == NodeKind::Phi) {
        addArguments(value, pending);
      } else {
        found.insert(ofDefinition(function_[value], dimensions));
      }
    }
    return found.size() == 1 ? *found.begin() : Symbol();
  }

 private:
  void addArguments(Value phi, std::vector<Value>& values) const {
    const std::vector<Value>& phis = function_.blocks[homes_[phi]].phis;
    const auto position = static_cast<std::size_t>(std::ranges::find(phis, phi) - phis.begin());
    for (const BlockId from : flow_.graph.predecessors(homes_[phi])) {
      for (const Edge& edge : function_.blocks[from].exit.edges) {
        if (edge.target == homes_[phi]) values.push_back(edge.arguments[position]);
      }
    }
  }

  Symbol ofDefinition(const Node& node, unsigned dimensions) const {
    constexpr unsigned mostDimensions = 4;
    if (node.kind == NodeKind::Parameter) return parametersOf(*function_.method)[node.immediate];
    if (node.kind != NodeKind::Operation) return {};
    if (isFieldAccess(node.opcode)) return node.member().descriptor;
    if (isInvoke(node.opcode)) return signatureOf(node.member().descriptor).result;
    if (node.is(Opcode::new_) || node.is(Opcode::checkcast)) return descriptorOfClass(node.className());
    if (node.is(Opcode::newarray)) return primitiveArrayClass(node.immediate);
    if (!node.is(Opcode::aaload) || dimensions == mostDimensions) return {};
    const Symbol array = of({node.operands[0]}, dimensions + 1);
    return isArrayClass(array) ? Symbol(array.view().substr(1)) : Symbol();
  }

  const Function& function_;
  const ControlFlow& flow_;
  std::vector<BlockId> homes_;
};

class ExtractionPlanner {
 public:
  ExtractionPlanner(const Function& function, const ControlFlow& flow, BlockId first)
      : function_(function), flow_(flow), first_(first), types_(function, flow) {}

  std::optional<Extraction> plan() && {
    bool returns = false;
    for (const BlockId id : flow_.order) {
      if (!contains(id)) continue;
      plan_.blocks.push_back(id);
      returns |= isReturn(function_.blocks[id].exit.opcode);
      readBlock(function_.blocks[id]);
    }
    const auto goesElsewhere = [&](const Edge* edge) {
      return returns || edge->target != exits_.front()->target;
    };
    if (std::ranges::any_of(exits_, goesElsewhere) || !findResult()) return std::nullopt;
    for (const Value input : plan_.inputs) plan_.parameters.push_back(types_.of({input}));
    if (plan_.result.empty() || std::ranges::count(plan_.parameters, Symbol()) > 0) return std::nullopt;
    return std::move(plan_);
  }

 private:
  bool contains(BlockId block) const { return block != noBlock && flow_.dominators.dominates(first_, block); }

  void use(Value value) {
    if (!function_.isConstant(value) && !contains(types_.homeOf(value)) &&
        std::ranges::count(plan_.inputs, value) == 0)
      plan_.inputs.push_back(value);
  }

  void readBlock(const Block& block) {
    const auto useAll = [&](const Values& values) {
      for (const Value value : values) use(value);
    };
    for (const Value value : block.body) useAll(function_[value].operands);
    useAll(block.exit.operands);
    for (const Edge& edge : block.exit.edges) {
      if (contains(edge.target)) {
        useAll(edge.arguments);
      } else {
        exits_.push_back(&edge);
      }
    }
  }

  /// A phi that gets one value from outside on all the ways out needs no result.
  bool findResult() {
    plan_.result = exits_.empty() ? signatureOf(function_.method->descriptor).result : Symbol("V");
    if (exits_.empty()) return true;
    plan_.next = exits_.front()->target;
    plan_.arguments = exits_.front()->arguments;
    for (std::size_t phi = 0; phi < plan_.arguments.size(); ++phi) {
      std::vector<Value> values(exits_.size());
      std::ranges::transform(exits_, values.begin(), [&](const Edge* edge) { return edge->arguments[phi]; });
      if (std::ranges::count(values, values.front()) == std::ssize(values) &&
          !contains(types_.homeOf(values.front())))
        continue;
      for (const Value value : values) use(value);
      plan_.arguments[phi] = noValue;
      plan_.result = types_.of(std::move(values));
    }
    return std::ranges::count(plan_.arguments, noValue) <= 1;
  }

  const Function& function_;
  const ControlFlow& flow_;
  BlockId first_;
  DeclaredTypes types_;
  std::vector<const Edge*> exits_;
  Extraction plan_;
};

Exit returnOf(const Function& function, Value result, Origin origin) {
  if (result == noValue) return {.opcode = Opcode::return_, .origin = origin};
  return {.opcode = returnInstruction(function[result].type).opcode, .operands = {result}, .origin = origin};
}

}  // namespace

std::optional<Extraction> planExtraction(const Function& function, const ControlFlow& flow, BlockId first) {
  if (!function.blocks[first].phis.empty() || isLanding(function, first) ||
      flow.loops.loopHeadedBy(first) != noLoop)
    return std::nullopt;
  return ExtractionPlanner(function, flow, first).plan();
}

void copyExtracted(const Function& function, const Extraction& extraction, Function& part) {
  std::vector<Value> values(function.nodes.size(), noValue);
  for (std::size_t i = 0; i < extraction.inputs.size(); ++i)
    values[extraction.inputs[i]] = part.parameters[i];
  const std::vector<BlockId> copies = copyBlocks(function, extraction.blocks, part, values);
  const auto result = std::ranges::find(extraction.arguments, noValue);

  for (const BlockId id : extraction.blocks) {
    const Block& original = function.blocks[id];
    // A total for a scope that stays behind also holds for each call.
    for (std::size_t i = 0; i < original.loopFacts.size(); ++i) {
      const BlockId scope = original.loopFacts[i].scope;
      if (scope != noBlock && copies[scope] == noBlock) part.blocks[copies[id]].loopFacts[i].scope = noBlock;
    }
    for (std::size_t i = 0; i < original.exit.edges.size(); ++i) {
      if (original.exit.edges[i].target != extraction.next) continue;
      const BlockId leave = part.addBlock();
      Edge& edge = part.blocks[copies[id]].exit.edges[i];
      const Value returned = result == extraction.arguments.end()
                                 ? noValue
                                 : edge.arguments[result - extraction.arguments.begin()];
      edge.target = leave;
      edge.arguments.clear();
      part.blocks[leave].exit = returnOf(part, returned, original.exit.origin);
      part.blocks[leave].offPath = original.offPath;
    }
  }
}

void callExtracted(Function& function, const Extraction& extraction, const MemberRef& part) {
  Block& block = function.blocks[extraction.blocks.front()];
  const Origin origin = block.body.empty() ? block.exit.origin : function[block.body.front()].origin;
  const Type type = typeOfDescriptor(extraction.result);
  const Value call = function.addOperation(Opcode::invokestatic, type,
                                           {extraction.inputs.begin(), extraction.inputs.end()}, origin);
  function[call].symbolic = part;
  block.body = {call};
  Values arguments = extraction.arguments;
  std::ranges::replace(arguments, noValue, call);
  block.exit = extraction.next == noBlock ? returnOf(function, type == Type::Void ? noValue : call, origin)
                                          : jumpTo(extraction.next, std::move(arguments), origin);
  compact(function);
}

}  // namespace jopt::ssa
