#include "optimizer/rewrite/object_web.h"

#include <map>

#include "classfile/model/descriptor.h"
#include "ir/editing/editing.h"

namespace jopt::ssa {
namespace {

Value zeroOf(Function& function, Type type) {
  switch (type) {
    case Type::Long: return function.constant(std::int64_t{0});
    case Type::Float: return function.constant(FloatConstant{0});
    case Type::Double: return function.constant(DoubleConstant{0});
    case Type::Reference: return function.constant(NullConstant());
    default: return function.constant(0);
  }
}

Value withoutCasts(const Function& function, Value value) {
  while (function[value].is(Opcode::checkcast)) value = function[value].operands[0];
  return value;
}

bool constructsObject(const Node& node) {
  return node.is(Opcode::invokespecial) && node.member().owner == objectClassName() &&
         node.member().name == "<init>";
}

}  // namespace

ObjectWeb::ObjectWeb(const Function& function, const ControlFlow& flow, const Context& context,
                     Value allocation)
    : function_(function),
      flow_(flow),
      context_(context),
      className_(function[allocation].className()),
      members_{allocation},
      homes_(function.nodes.size(), noBlock) {
  for (const BlockId block : flow.order) {
    for (const Value value : function.blocks[block].phis) homes_[value] = block;
    for (const Value value : function.blocks[block].body) homes_[value] = block;
  }
  grow();
  for (const Value member : members_) {
    const Node& node = function[member];
    const bool isMadeHere = node.is(Opcode::new_) && node.className() == className_;
    if (!isMadeHere && node.kind != NodeKind::Phi &&
        !(node.is(Opcode::checkcast) && isOfClass(node.className())))
      refusal_ = "it is mixed with other objects";
  }
  for (const BlockId block : flow.order) {
    for (std::size_t position = 0; position < function.blocks[block].body.size(); ++position)
      checkUse(block, position);
    checkExit(function.blocks[block].exit);
  }
}

bool ObjectWeb::isOfClass(Symbol className) const {
  return context_.program.isSubtype(className_, className);
}

void ObjectWeb::grow() {
  const auto unite = [&](Value first, Value second) {
    if (members_.contains(first) || members_.contains(second)) members_.insert({first, second});
  };
  for (std::size_t known = 0; std::exchange(known, members_.size()) != members_.size();) {
    for (const BlockId block : flow_.order) {
      for (const Value value : function_.blocks[block].body) {
        if (function_[value].is(Opcode::checkcast)) unite(value, function_[value].operands[0]);
      }
      for (const Edge& edge : function_.blocks[block].exit.edges) {
        for (std::size_t i = 0; i < edge.arguments.size(); ++i)
          unite(edge.arguments[i], function_.blocks[edge.target].phis[i]);
      }
    }
  }
}

void ObjectWeb::checkUse(BlockId block, std::size_t position) {
  const Node& node = function_[function_.blocks[block].body[position]];
  const auto isMember = [&](Value operand) { return members_.contains(operand); };
  if (std::ranges::none_of(node.operands, isMember) || constructsObject(node) ||
      isBetween(node.opcode, Opcode::checkcast, Opcode::instanceof))
    return;
  if (isInvoke(node.opcode)) return calls_.push_back({block, position});
  const bool isOfField =
      node.is(Opcode::getfield) || (node.is(Opcode::putfield) && !isMember(node.operands[1]));
  const Field* field = isOfField ? context_.program.resolveField(node.member()) : nullptr;
  if (field == nullptr) {
    refusal_ = "it is stored, or locked";
  } else if (field->flags.has(Flag::Volatile) || context_.effects.changesUnseen(*field) || node.stated != 0) {
    refusal_ = "a field of it is volatile, or has a stated range";
  } else if (std::ranges::count(fields_, field) == 0) {
    fields_.push_back(field);
  }
  if (field != nullptr && node.is(Opcode::putfield))
    checkStore(block, withoutCasts(function_, node.operands[0]));
}

/// A phi gets a copy of the fields, so no store may follow that. Only an allocation is sure to have a block.
void ObjectWeb::checkStore(BlockId block, Value object) {
  bool comesFirst = function_[object].is(Opcode::new_);
  for (const BlockId from : flow_.order) {
    for (const Edge& edge : function_.blocks[from].exit.edges) {
      if (std::ranges::any_of(edge.arguments,
                              [&](Value argument) { return withoutCasts(function_, argument) == object; }))
        comesFirst = comesFirst && flow_.dominators.dominates(block, from) &&
                     flow_.loops.loopOf(block) == flow_.loops.loopOf(homes_[object]);
    }
  }
  if (!comesFirst) refusal_ = "it is changed after it was mixed with another";
}

void ObjectWeb::checkExit(const Exit& exit) {
  const auto isNull = [&](Value operand) { return function_.isNull(operand); };
  if (std::ranges::any_of(exit.operands, [&](Value operand) { return members_.contains(operand); }) &&
      std::ranges::none_of(exit.operands, isNull))
    refusal_ = "it is returned, thrown or compared";
}

void ObjectWeb::replaceByFields(Function& function) const {
  using Variable = std::pair<Value, std::size_t>;  // An object, and a position in `fields_`.
  const auto variableOf = [&](const Node& access) {
    return Variable(
        withoutCasts(function, access.operands[0]),
        std::ranges::find(fields_, context_.program.resolveField(access.member())) - fields_.begin());
  };
  const auto typeOf = [&](std::size_t field) { return typeOfDescriptor(fields_[field]->descriptor); };
  std::vector<std::map<Variable, Value>> atEnd(function.blocks.size());
  std::vector<std::vector<Variable>> merged(function.blocks.size());
  Substitution substitution;
  std::set<Value> gone = members_;
  for (const BlockId id : flow_.order) {
    std::map<Variable, Value>& values = atEnd[id];
    if (id != entryBlock) values = atEnd[flow_.dominators.parent(id)];
    for (const auto& [variable, value] : values) {
      if (flow_.graph.predecessors(id).size() > 1 && function[variable.first].is(Opcode::new_))
        merged[id].push_back(variable);
    }
    for (const Value phi : function.blocks[id].phis) {
      for (std::size_t field = 0; field < fields_.size() && members_.contains(phi); ++field)
        merged[id].emplace_back(phi, field);
    }
    for (const Variable& variable : merged[id])
      values[variable] = function.addPhi(id, typeOf(variable.second));
    for (const Value value : function.blocks[id].body) {
      const Node node = function[value];
      for (std::size_t field = 0; field < fields_.size() && node.is(Opcode::new_) && members_.contains(value);
           ++field)
        values[{value, field}] = zeroOf(function, typeOf(field));
      if (node.operands.empty() || !members_.contains(node.operands[0])) continue;
      gone.insert(value);
      if (node.is(Opcode::putfield)) values[variableOf(node)] = node.operands[1];
      if (node.is(Opcode::getfield)) substitution.replace(value, values.at(variableOf(node)));
      if (node.is(Opcode::instanceof))
        substitution.replace(value, function.constant(isOfClass(node.className()) ? 1 : 0));
    }
  }

  for (const BlockId id : flow_.order) {
    Exit& exit = function.blocks[id].exit;
    for (Edge& edge : exit.edges) {
      const std::vector<Value>& phis = function.blocks[edge.target].phis;
      for (auto [object, field] : merged[edge.target]) {
        if (const auto phi = std::ranges::find(phis, object); phi != phis.end())
          object = withoutCasts(function, edge.arguments[phi - phis.begin()]);
        edge.arguments.push_back(atEnd[id].at({object, field}));
      }
    }
    if (std::ranges::any_of(exit.operands, [&](Value operand) { return members_.contains(operand); }))
      keepOnlyEdge(exit, exit.opcode == Opcode::if_acmpeq ? 1 : 0);
  }
  for (const BlockId id : flow_.order)
    eraseFromBody(function.blocks[id], [&](Value value) { return gone.contains(value); });
  erasePhis(function, [&](Value phi) { return gone.contains(phi); });
  substitution.applyTo(function);
  compact(function);
}

}  // namespace jopt::ssa
