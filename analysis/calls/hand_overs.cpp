#include "analysis/calls/hand_overs.h"

#include <algorithm>
#include <optional>
#include <unordered_set>

#include "analysis/reach/reachability.h"
#include "classfile/model/descriptor.h"
#include "ir/ssa/builder.h"

namespace jopt {
namespace {

class HandOverFinder {
 public:
  explicit HandOverFinder(const CallGraph& calls) : calls_(calls), program_(calls.program()) {
    for (const Root& root : calls.semantics().roots(program_)) {
      if (!root.concurrent) continue;
      if (root.method->isStatic()) {
        noteHandlerTables(*root.method);
      } else {
        threadTypes_.push_back(root.method->owner);
      }
    }
  }

  std::vector<HandOver> find() && {
    for (const Method* method : calls_.methods()) {
      if (calls_.semantics().isRuntimeClass(method->owner)) continue;
      function_.reset();
      for (InstructionIndex at = 0; at < method->code->instructions.size(); ++at) examine(*method, at);
    }
    return std::move(found_);
  }

 private:
  /// The fields in which the dispatcher of interrupts finds their handlers.
  void noteHandlerTables(const Method& dispatcher) {
    if (!dispatcher.code) return;
    for (const Instruction& instruction : dispatcher.code->instructions) {
      if (instruction.opcode == Opcode::getstatic)
        handlerTables_.insert(program_.resolveField(instruction.member()));
    }
  }

  bool holdsThread(Symbol descriptor) const {
    const Symbol className = classInDescriptor(descriptor);
    return !className.empty() && std::ranges::any_of(threadTypes_, [&](Symbol type) {
      return program_.isSubtype(className, type);
    });
  }

  void examine(const Method& method, InstructionIndex at) {
    const Instruction& instruction = method.code->instructions[at];
    if (isInvoke(instruction.opcode)) examineCall(method, at);
    if (!isFieldAccess(instruction.opcode) || !holdsThread(instruction.member().descriptor)) return;
    // Whoever loads a table of the runtime may store into it, as an inlined method of the runtime does.
    const bool isStore = instruction.opcode == Opcode::putstatic || instruction.opcode == Opcode::putfield;
    const Field* field = program_.resolveField(instruction.member());
    if ((!isStore && !isArrayClass(instruction.member().descriptor)) || (field && isOfApplication(*field)))
      return;
    found_.push_back({&method, &instruction, classInDescriptor(instruction.member().descriptor), false,
                      !field || handlerTables_.contains(field)});
    if (isStore) narrow(found_.back(), at, 1);
  }

  void examineCall(const Method& method, InstructionIndex at) {
    const Instruction& call = method.code->instructions[at];
    const std::vector<Symbol>& parameters = signatureOf(call.member().descriptor).parameters;
    for (std::size_t position = 0; position < parameters.size(); ++position) {
      if (!holdsThread(parameters[position])) continue;
      const Method* taker = program_.resolveMethod(call.member());
      if (taker && isOfApplication(*taker)) return;
      found_.push_back({&method, &call, classInDescriptor(parameters[position]), false,
                        !taker || installsHandler(*taker)});
      narrow(found_.back(), at, parameters.size() - position);
    }
  }

  bool isOfApplication(const Member& member) const {
    return !calls_.semantics().isRuntimeClass(member.owner) && !member.flags.has(Flag::Native) &&
           !calls_.reachability().isOpaque(*program_.findClass(member.owner));
  }

  /// Whether the method, or one that it may pass its object on to, uses a table of interrupt handlers.
  bool installsHandler(const Method& taker) const {
    std::vector<const Method*> takers{&taker};
    for (std::size_t next = 0; next < takers.size(); ++next) {
      const Method& method = *takers[next];
      if (!method.code) return !program_.findClass(method.owner)->isFromJdk;
      for (const Instruction& instruction : method.code->instructions) {
        if (isFieldAccess(instruction.opcode) &&
            handlerTables_.contains(program_.resolveField(instruction.member())))
          return true;
      }
      for (const Method* callee : calls_.callees(method)) {
        const auto isThread = [&](Symbol parameter) { return holdsThread(parameter); };
        if (std::ranges::any_of(signatureOf(callee->descriptor).parameters, isThread) &&
            std::ranges::count(takers, callee) == 0)
          takers.push_back(callee);
      }
    }
    return false;
  }

  /// Takes the class from the operation that gives the object, which is the `fromEnd`th last operand.
  void narrow(HandOver& handOver, InstructionIndex at, std::size_t fromEnd) {
    if (!function_) function_ = ssa::build(*handOver.method, *handOver.method->code);
    if (!function_) return;
    const auto user = std::ranges::find(function_->nodes, at, &ssa::Node::instruction);
    if (user == function_->nodes.end()) return;
    const ssa::Node& object = (*function_)[user->operands[user->operands.size() - fromEnd]];
    if (object.is(Opcode::new_)) {
      handOver.className = object.className();
      handOver.isExact = true;
    } else if (object.is(Opcode::getstatic) || object.is(Opcode::getfield)) {
      handOver.className = classInDescriptor(object.member().descriptor);
    } else if (object.kind == ssa::NodeKind::Parameter && object.immediate == 0 &&
               !handOver.method->isStatic()) {
      handOver.className = handOver.method->owner;
    }
  }

  const CallGraph& calls_;
  const Program& program_;
  std::vector<Symbol> threadTypes_;
  std::unordered_set<const Field*> handlerTables_;
  std::optional<ssa::Function> function_;  ///< Of the method at hand, once it is needed.
  std::vector<HandOver> found_;
};

}  // namespace

bool HandOver::mayStart(const CallGraph& calls, const Method& body) const {
  const Program& program = calls.program();
  return std::ranges::any_of(calls.reachability().usedClasses(), [&](const Class* type) {
    const bool fits =
        isExact ? type->name == className
                : program.isSubtype(type->name, className) || !program.hasWholeHierarchy(type->name);
    return fits && program.isSubtype(type->name, body.owner) && program.selectMethod(*type, body) == &body;
  });
}

std::vector<HandOver> findHandOvers(const CallGraph& calls) {
  return HandOverFinder(calls).find();
}

}  // namespace jopt
