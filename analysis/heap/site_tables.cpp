#include "analysis/heap/site_tables.h"

#include <algorithm>

#include "classfile/model/descriptor.h"
#include "classfile/model/names.h"
#include "support/parallel.h"

namespace jopt {

bool canHoldArray(Symbol descriptor) {
  return isArrayClass(descriptor) || descriptor == "Ljava/lang/Object;" ||
         descriptor == "Ljava/lang/Cloneable;" || descriptor == "Ljava/io/Serializable;";
}

Symbol allocatedArrayClass(const ssa::Node& node) {
  if (node.is(Opcode::newarray)) return primitiveArrayClass(node.immediate);
  if (node.is(Opcode::anewarray)) return Symbol("[" + descriptorOfClass(node.className()).str());
  return node.is(Opcode::multianewarray) ? node.className() : Symbol();
}

Symbol authorOf(const ssa::Node& node, Symbol holder) {
  return node.origin.known() ? node.origin.method().owner : holder;
}

std::optional<ArraySet> AllocationSites::Tables::fabricatedBy(Symbol caller, const ssa::Node& call) const {
  const Semantics& semantics = calls.semantics();
  if (!semantics.sharesPlainFields()) return std::nullopt;
  if (semantics.makesHardwareArray(call.member())) return ArraySet{.device = true};
  const bool givesInts = signatureOf(call.member().descriptor).result == "[I";
  if (const std::optional<Intrinsic> intrinsic = semantics.intrinsic(call.member())) {
    if (intrinsic == Intrinsic::Pure) return ArraySet();
    return ArraySet{.foreign = true,
                    .device = givesInts || !semantics.isRuntimeClass(authorOf(call, caller))};
  }
  // The missing class may be the factory of a device.
  if (givesInts && !calls.program().resolveMethod(call.member())) {
    return ArraySet{.foreign = true, .device = true};
  }
  return std::nullopt;
}

/// Turns code into constraints.
class AllocationSites::Collector {
 public:
  explicit Collector(Tables& tables)
      : tables_(tables),
        flow_(tables.flow),
        calls_(tables.calls),
        volatileFields_(calls_.usage().volatilePatterns) {}

  void run() {
    const std::vector<const Method*>& methods = calls_.methods();
    for (const Method* method : methods) declare(*method);

    std::vector<std::shared_ptr<const ssa::BuiltFunction>> built(methods.size());
    parallelFor(methods.size(), [&](std::size_t i) { built[i] = calls_.functions()->of(*methods[i]); });
    for (std::size_t i = 0; i < methods.size(); ++i) {
      if (built[i]) {
        collect(built[i]->function);
      } else {
        giveUpOn(*methods[i]);
      }
    }
    if (tables_.hasStoresAnywhere) shareTheHeap();
    flow_.solve();
    summariseAccesses();
  }

 private:
  using Variable = ArrayFlow::Variable;
  static constexpr Variable undecided = UINT32_MAX;

  struct PendingAccess {
    Tables::MethodVariables* method;
    Opcode load;
    bool writes;
    Variable array;
  };

  Variable addVariableFor(Symbol descriptor) {
    return canHoldArray(descriptor) ? flow_.addVariable() : ArrayFlow::nowhere;
  }

  void declare(const Method& method) {
    Tables::MethodVariables& variables = tables_.methods[method.ref()];
    const Signature& signature = signatureOf(method.descriptor);
    if (!method.isStatic()) {
      variables.parameters.push_back(method.owner == objectClassName() ? flow_.addVariable()
                                                                       : ArrayFlow::nowhere);
    }
    for (const Symbol parameter : signature.parameters)
      variables.parameters.push_back(addVariableFor(parameter));
    variables.result = addVariableFor(signature.result);
    if (!calls_.isUsedFromOutside(method)) return;
    for (const Variable parameter : variables.parameters) flow_.copy(ArrayFlow::outside, parameter);
    flow_.copy(variables.result, ArrayFlow::outside);
  }

  Variable fieldVariable(const MemberRef& named) {
    if (!canHoldArray(named.descriptor)) return ArrayFlow::nowhere;
    if (const auto known = tables_.fields.find(named); known != tables_.fields.end()) return known->second;
    const Field* field = calls_.program().resolveField(named);
    if (!field) return tables_.fields[named] = ArrayFlow::outside;
    const auto [declared, isNew] = tables_.fields.try_emplace(field->ref());
    if (isNew) {
      declared->second = flow_.addVariable();
      fieldVariables_.push_back(declared->second);
      if (calls_.isUsedFromOutside(*field) || volatileFields_.matches(field->ref()))
        flow_.share(declared->second);
    }
    const Variable variable = declared->second;
    return tables_.fields[named] = variable;
  }

  /// Treats code that has no SSA form as if it were outside.
  void giveUpOn(const Method& method) {
    Tables::MethodVariables& variables = tables_.methods.at(method.ref());
    for (const Variable parameter : variables.parameters) flow_.share(parameter);
    flow_.share(variables.result);
    for (const Instruction& instruction : method.code->instructions) {
      const Opcode opcode = instruction.opcode;
      if (isFieldAccess(opcode)) flow_.share(fieldVariable(instruction.member()));
      if (isArrayLoad(opcode) || isArrayStore(opcode)) {
        accesses_.push_back({&variables, arrayLoadFor(opcode), isArrayStore(opcode), ArrayFlow::outside});
      }
      if (!isInvoke(opcode)) continue;
      variables.storesAnywhere |= calls_.semantics().intrinsic(instruction.member()) == Intrinsic::Write;
      for (const Method* target : calls_.targets(method.owner, instruction).methods) {
        const Tables::MethodVariables* callee = tables_.find(*target);
        if (!callee) continue;
        for (const Variable parameter : callee->parameters) flow_.share(parameter);
        flow_.share(callee->result);
      }
    }
    tables_.hasStoresAnywhere |= variables.storesAnywhere;
  }

  void shareTheHeap() {
    for (const Variable field : fieldVariables_) flow_.copy(ArrayFlow::outside, field);
    for (SiteId site = 0; site < tables_.sites.size(); ++site) flow_.escape(site);
  }

  void collect(const ssa::Function& function) {
    function_ = &function;
    method_ = &tables_.methods.at(function.method->ref());
    values_.assign(function.nodes.size(), undecided);
    for (const ssa::Block& block : function.blocks) {
      for (const ssa::Value value : block.body) collect(value);
      if (block.exit.opcode == Opcode::areturn)
        flow_.copy(variableOf(block.exit.operands[0]), method_->result);
      for (const ssa::Edge& edge : block.exit.edges) {
        for (std::size_t i = 0; i < edge.arguments.size(); ++i) {
          flow_.copy(variableOf(edge.arguments[i]), variableOf(function.blocks[edge.target].phis[i]));
        }
      }
    }
  }

  void collect(ssa::Value value) {
    const ssa::Node& node = (*function_)[value];
    if (node.kind != ssa::NodeKind::Operation) return;
    const Variable result = variableOf(value);
    if (node.is(Opcode::putfield) || node.is(Opcode::putstatic)) {
      flow_.copy(variableOf(node.operands.back()), fieldVariable(node.member()));
    } else if (isArrayLoad(node.opcode) || isArrayStore(node.opcode)) {
      const Variable array = variableOf(node.operands[0]);
      accesses_.push_back({method_, arrayLoadFor(node.opcode), isArrayStore(node.opcode), array});
      if (node.is(Opcode::aaload)) flow_.load(array, result);
      if (node.is(Opcode::aastore)) flow_.store(variableOf(node.operands[2]), array);
    } else if (isInvoke(node.opcode)) {
      collectArguments(node);
      if (result != ArrayFlow::nowhere) collectResult(node, result);
    } else if (node.is(Opcode::invokedynamic)) {
      escapeOperands(node);
    }
  }

  void escapeOperands(const ssa::Node& node) {
    for (const ssa::Value operand : node.operands) flow_.copy(variableOf(operand), ArrayFlow::outside);
  }

  void collectArguments(const ssa::Node& call) {
    if (const std::optional<Intrinsic> intrinsic = calls_.semantics().intrinsic(call.member())) {
      collectIntrinsic(call, *intrinsic);
      return;
    }
    const auto holdsNoArray = [&](ssa::Value operand) { return variableOf(operand) == ArrayFlow::nowhere; };
    if (std::ranges::all_of(call.operands, holdsNoArray)) return;
    if (isArrayClass(call.member().owner) && call.member().name == "clone") {
      for (Opcode load = Opcode::iaload; load <= Opcode::saload; load = opcodeAfter(load, 1)) {
        accesses_.push_back({method_, load, false, variableOf(call.operands[0])});
      }
      return;
    }
    const CallTargets& targets = calls_.targets(function_->method->owner, call.opcode, call.member());
    if (!targets.complete) escapeOperands(call);
    for (const Method* target : targets.methods) {
      const Tables::MethodVariables* callee = tables_.find(*target);
      if (!callee || callee->parameters.size() != call.operands.size()) {
        escapeOperands(call);
        continue;
      }
      for (std::size_t i = 0; i < call.operands.size(); ++i) {
        flow_.copy(variableOf(call.operands[i]), callee->parameters[i]);
      }
    }
  }

  void collectIntrinsic(const ssa::Node& call, Intrinsic intrinsic) {
    if (intrinsic == Intrinsic::Pure) return;
    const bool isByRuntime = calls_.semantics().isRuntimeClass(authorOf(call, function_->method->owner));
    if (intrinsic == Intrinsic::Reinterpret) {
      escapeOperands(call);
      if (!isByRuntime && (*function_)[call.operands[0]].type == Type::Reference)
        tables_.addressesTaken.push_back(variableOf(call.operands[0]));
    }
    if (intrinsic == Intrinsic::Read && !isByRuntime && call.operands.size() == 1)
      tables_.followsAddresses |= !function_->isConstant(call.operands[0]);
    for (const ssa::Value operand : call.operands) {
      const Variable array = variableOf(operand);
      if (array != ArrayFlow::nowhere) accesses_.push_back({method_, Opcode::iaload, true, array});
    }
    // A store has a value and an address; those with fewer operands are locks and fences.
    if (intrinsic != Intrinsic::Write || call.operands.size() < 2) return;
    const bool isToDevice =
        call.operands.size() == 2 && (function_->intConstant(call.operands[1]).value_or(0) < 0 ||
                                      calls_.usage().addressesOnlyDevices.value_or(false));
    if (isToDevice || isByRuntime) return;
    method_->storesAnywhere = true;
    tables_.hasStoresAnywhere = true;
  }

  void collectResult(const ssa::Node& call, Variable result) {
    tables_.forEachResult(
        function_->method->owner, call, [&](Variable variable) { flow_.copy(variable, result); },
        [&](const ArraySet& arrays) {
          tables_.hasDevices |= arrays.device;
          flow_.copy(flow_.addVariable(arrays), result);
        },
        [&](ssa::Value operand) { flow_.copy(variableOf(operand), result); });
  }

  Variable variableOf(ssa::Value value) {
    if (values_[value] == undecided) values_[value] = makeVariable((*function_)[value]);
    return values_[value];
  }

  Variable makeVariable(const ssa::Node& node) {
    if (node.type != Type::Reference) return ArrayFlow::nowhere;
    if (node.kind == ssa::NodeKind::Parameter) return method_->parameters[node.immediate];
    if (node.kind == ssa::NodeKind::Phi || node.is(Opcode::aaload)) return flow_.addVariable();
    if (node.kind != ssa::NodeKind::Operation || node.is(Opcode::new_)) return ArrayFlow::nowhere;
    if (isFieldAccess(node.opcode)) return fieldVariable(node.member());
    if (isInvoke(node.opcode)) return addVariableFor(signatureOf(node.member().descriptor).result);
    if (node.is(Opcode::checkcast)) {
      return canHoldArray(descriptorOfClass(node.className())) ? variableOf(node.operands[0])
                                                               : ArrayFlow::nowhere;
    }
    const Symbol arrayClass = allocatedArrayClass(node);
    return arrayClass.empty() ? ArrayFlow::outside : allocate(node, arrayClass);
  }

  Variable allocate(const ssa::Node& node, Symbol arrayClass) {
    const SiteId outermost = tables_.sites.size();
    for (unsigned dimension = 0; dimension < node.operands.size(); ++dimension) {
      const SiteId site = flow_.addSite();
      const Symbol type = dimension == 0 ? arrayClass : Symbol(arrayClass.view().substr(dimension));
      tables_.sites.push_back({function_->method, node.instruction, dimension, type});
      if (dimension > 0) flow_.copy(flow_.addVariable({.sites = {site}}), flow_.elementsOf(site - 1));
    }
    const ArraySet made{.sites = {outermost}};
    if (node.origin.known()) sitesOfLine(node.origin, arrayClass).add(made);
    return flow_.addVariable(made);
  }

  ArraySet& sitesOfLine(Origin origin, Symbol arrayClass) {
    std::vector<Tables::SitesOfLine>& lines = tables_.sitesByOrigin[origin.method()];
    for (Tables::SitesOfLine& known : lines) {
      if (known.line == origin.line() && known.arrayClass == arrayClass) return known.arrays;
    }
    lines.push_back({.line = origin.line(), .arrayClass = arrayClass});
    return lines.back().arrays;
  }

  void summariseAccesses() {
    for (const PendingAccess& pending : accesses_) {
      std::vector<ArrayAccess>& accesses = pending.method->accesses;
      auto access = std::ranges::find_if(accesses, [&](const ArrayAccess& known) {
        return known.load == pending.load && known.writes == pending.writes;
      });
      if (access == accesses.end()) access = accesses.insert(access, {pending.load, pending.writes, {}});
      access->arrays.add(flow_[pending.array]);
    }
  }

  Tables& tables_;
  ArrayFlow& flow_;
  const CallGraph& calls_;
  NamePatterns volatileFields_;
  std::vector<Variable> fieldVariables_;
  std::vector<PendingAccess> accesses_;

  // Of the method at hand:
  const ssa::Function* function_ = nullptr;
  Tables::MethodVariables* method_ = nullptr;
  std::vector<Variable> values_;
};

AllocationSites::Tables::Tables(const CallGraph& callGraph) : calls(callGraph) {
  Collector(*this).run();
}

}  // namespace jopt
