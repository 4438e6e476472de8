// makePrivateMethodsStatic of access.h. The receiver becomes the first parameter, so no body changes.

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "analysis/initialisation/initialiser_effects.h"
#include "analysis/reach/reachability.h"
#include "classfile/model/descriptor.h"
#include "classfile/verify/verifier.h"
#include "ir/ssa/builder.h"
#include "optimizer/program/access.h"

namespace jopt {
namespace {

class PrivateMethodConverter {
 public:
  PrivateMethodConverter(Program& program, const Reachability& reach,
                         const std::function<bool(const Method&)>& isUntouchable)
      : program_(program), reach_(reach), semantics_(reach.semantics()), isUntouchable_(isUntouchable) {}

  void run() {
    for (const Class* type : reach_.usedClasses()) {
      for (const Method& method : type->methods) {
        if (type->isInterface()) interfaceMethods_.insert({Symbol(), method.name, method.descriptor});
      }
    }
    for (const auto& [name, type] : program_.classes()) {
      if (!canTakeStaticCalls(type)) continue;
      for (const Method& method : type.methods) propose(type, method);
    }
    for (const auto& [name, type] : program_.classes()) {
      if (type.enclosingMethod) descriptors_.erase(declarationOf(*type.enclosingMethod));
    }
    forEachMethod([&](const Class&, const Method& method) { checkCalls(method); });
    forEachMethod([&](const Class&, Method& method) { rewriteCalls(method); });
    forEachMethod([&](const Class&, Method& method) { rewriteDeclaration(method); });
  }

 private:
  static MemberRef declarationOf(const MemberRef& named) {
    return {named.owner, named.name, named.descriptor};
  }

  void forEachMethod(const auto& visit) {
    for (auto& [name, type] : program_.classes()) {
      for (Method& method : type.methods) {
        if (method.code) visit(type, method);
      }
    }
  }

  /// A changed method needs new stack maps, which a missing class may be in the way of.
  bool isUnchangeable(const Method& method) const {
    return (isUntouchable_ && isUntouchable_(method)) || verify(program_, method, *method.code);
  }

  bool mustStay(const Method& method) const {
    // A file of facts may be given again with the output, and names the method and its arguments as they
    // were.
    const MemberFacts& facts = program_.memberFacts();
    if (std::ranges::count(facts.arguments, method.ref(), &ArgumentRange::method) != 0 ||
        std::ranges::count(facts.costs, method.ref(), &StatedCost::method) != 0)
      return true;
    return isUnchangeable(method) || semantics_.keepsItsCode(program_, method);
  }

  /// On a JVM, a static call waits for an initialiser that another thread runs, and fails after one that
  /// threw. In an unseen subclass, a new static method could hide one that it gets from an interface.
  bool canTakeStaticCalls(const Class& type) const {
    if (reach_.isExtended(type.name)) return false;
    if (semantics_.initialisesEagerly()) return true;
    return std::ranges::all_of(program_.supertypesOf(type), [&](const Class* supertype) {
      const Method* initialiser = classInitialiserOf(*supertype);
      return !initialiser || packageOf(supertype->name) == "java/lang" ||
             isSelfContained(program_, *initialiser);
    });
  }

  void propose(const Class& type, const Method& method) {
    if (!method.code || !method.isPrivate() || method.isStatic() || method.isConstructor()) return;
    if (method.flags.has(Flag::Synchronized) || reach_.isExposed(method)) return;
    if (!reach_.isReachable(method) || mustStay(method)) return;
    const Symbol descriptor("(" + descriptorOfClass(type.name).str() + method.descriptor.str().substr(1));
    if (!program_.resolveMethod({type.name, method.name, descriptor}) &&
        !interfaceMethods_.contains({Symbol(), method.name, descriptor}))
      descriptors_[method.ref()] = descriptor;
  }

  bool callsCandidate(const Instruction& instruction) const {
    return isInvoke(instruction.opcode) && descriptors_.contains(declarationOf(instruction.member()));
  }

  /// A static call makes no check for null, so one that did must not need it.
  void checkCalls(const Method& caller) {
    const std::vector<Instruction>& instructions = caller.code->instructions;
    if (std::ranges::none_of(instructions, [&](const Instruction& call) { return callsCandidate(call); }))
      return;
    const std::unordered_set<InstructionIndex> safe = callsOnObjects(caller);
    const bool staysAsItIs = isUnchangeable(caller);
    for (InstructionIndex at = 0; at < instructions.size(); ++at) {
      const Instruction& call = instructions[at];
      if (!callsCandidate(call)) continue;
      const bool needsCheck = !safe.contains(at) && semantics_.detectsNull(program_, caller.owner, call);
      if (needsCheck || staysAsItIs) descriptors_.erase(declarationOf(call.member()));
    }
  }

  /// The calls whose receiver is new or the caller's own.
  static std::unordered_set<InstructionIndex> callsOnObjects(const Method& caller) {
    std::unordered_set<InstructionIndex> calls;
    const std::optional<ssa::Function> function = ssa::build(caller, *caller.code);
    if (!function) return calls;
    for (const ssa::Node& node : function->nodes) {
      if (!isInvoke(node.opcode) || node.is(Opcode::invokestatic)) continue;
      const bool isOwn = !caller.isStatic() && node.operands[0] == function->parameters[0];
      if (isOwn || (*function)[node.operands[0]].is(Opcode::new_)) calls.insert(node.instruction);
    }
    return calls;
  }

  void rewriteCalls(Method& caller) const {
    const auto isRewritten = [&](const Instruction& instruction) { return callsCandidate(instruction); };
    if (std::ranges::none_of(caller.code->instructions, isRewritten)) return;
    Code code = *caller.code;
    for (Instruction& call : code.instructions) {
      if (!isRewritten(call)) continue;
      call.opcode = Opcode::invokestatic;
      std::get<MemberRef>(call.symbolic).descriptor = descriptors_.at(declarationOf(call.member()));
    }
    caller.code = std::make_shared<const Code>(std::move(code));
  }

  void rewriteDeclaration(Method& method) const {
    const auto found = descriptors_.find(method.ref());
    if (found == descriptors_.end()) return;
    method.descriptor = found->second;
    method.flags.set(Flag::Static);
    // Generic signatures and the names and annotations of parameters go by position.
    method.attributes.clear();
  }

  Program& program_;
  const Reachability& reach_;
  const Semantics& semantics_;
  const std::function<bool(const Method&)>& isUntouchable_;
  std::unordered_set<MemberRef> interfaceMethods_;     ///< Without their owners.
  std::unordered_map<MemberRef, Symbol> descriptors_;  ///< The new ones, of the methods that may change.
};

}  // namespace

void makePrivateMethodsStatic(Program& program, const Semantics& semantics, const Usage& usage,
                              const std::function<bool(const Method&)>& isUntouchable) {
  const Reachability reach(program, semantics, usage);
  PrivateMethodConverter(program, reach, isUntouchable).run();
}

}  // namespace jopt
