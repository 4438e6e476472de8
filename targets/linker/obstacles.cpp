#include "targets/linker/obstacles.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/reach/reachability.h"
#include "classfile/model/descriptor.h"
#include "classfile/model/stack_depths.h"
#include "support/error.h"
#include "targets/description/description.h"
#include "targets/linker/initialiser_parts.h"

namespace jopt {
namespace {

/// Empty unless the call needs reflection or streams. JOP's library has stubs for some of them, which only
/// throw.
std::string_view adviceInPlaceOf(const MemberRef& method) {
  const auto names = [&](std::string_view package) {
    return method.owner.view().starts_with(package) ||
           method.descriptor.view().find(package) != std::string_view::npos;
  };
  if (names("java/util/stream/")) return "write a loop in place of the stream";
  if (method.owner == "java/lang/reflect/Proxy") return "write a class that implements the interface";
  if (method.owner == "java/lang/Enum" && method.name == "valueOf") return "call valueOf of the enum itself";
  if (method.name == "getClass" && method.descriptor == "()Ljava/lang/Class;")
    return "test with instanceof, or call a method of the object";
  if (method.owner == "java/lang/Class" || names("java/lang/reflect/") || names("java/lang/invoke/"))
    return "in place of reflection, name the class or the member in the code";
  return {};
}

class ObstacleFinder {
 public:
  ObstacleFinder(const Program& program, const Target& target, const Method& method)
      : program_(program), target_(target), method_(method) {}

  std::vector<Obstacle> find(const LinkedCode* linked) && {
    checkDeclaration();
    if (linked == nullptr) return std::move(found_);
    checkLimits(*linked);
    const std::vector<unsigned> depths = stackDepths(*method_.code);
    for (at_ = 0; at_ < depths.size(); ++at_) {
      if (depths[at_] == unreachedDepth) continue;
      checkInstruction(method_.code->instructions[at_], linked->instructions[at_].opcode, depths[at_]);
    }
    for (const ExceptionHandler& handler : method_.code->handlers) {
      at_ = handler.handler;
      if (!handler.catchType.empty()) checkClass(handler.catchType, false);
    }
    return std::move(found_);
  }

 private:
  void report(std::string problem, bool isLimit = false) {
    found_.push_back({&method_, at_, std::move(problem), isLimit});
  }

  void checkDeclaration() {
    const Class& owner = *program_.findClass(method_.owner);
    if (owner.isFromJdk) return;
    if (method_.flags.has(Flag::Native) && !target_.semantics().intrinsic(method_.ref())) {
      report(fmt::format("{} is native, and JOP has no instruction for it", displayName(method_.ref())));
    }
  }

  void checkLimits(const LinkedCode& linked) {
    const auto check = [&](unsigned amount, unsigned limit, std::string_view unit) {
      if (amount <= limit) return;
      report(
          fmt::format("{} has {} {}, and the limit is {}", displayName(method_.ref()), amount, unit, limit),
          true);
    };
    const Limits& limits = target_.limits();
    check(method_.argumentWords(), limits.argumentWords, "words of arguments");
    check(linkedLocalWords(method_, limits), limits.localWords, "words of locals");
    if (method_.isClassInitialiser()) {
      return check(linked.bytes, longestInitialiser(target_), "bytes of code that cannot be split");
    }
    check(linked.bytes, limits.methodBytes, "bytes of code");
  }

  void checkInstruction(const Instruction& instruction, MachineOpcode linked, unsigned depth) {
    const Opcode opcode = instruction.opcode;
    if (opcode == Opcode::invokedynamic) return reportCallSite(instruction.callSite());
    if (!target_.implements(linked)) {
      return report(fmt::format("JOP has no instruction {}", machineOpcodeName(linked)),
                    linked == machineOpcode(Opcode::wide));
    }
    if (isInvoke(opcode)) return checkCall(instruction, linked);
    if (isFieldAccess(opcode)) return checkField(instruction.member());
    if (isPush(opcode)) return checkConstant(instruction.constant());
    if (isReturn(opcode) && depth != stackEffectOf(instruction).poppedWords) {
      return report("this return leaves operands on the stack, where JOP looks for the caller's frame", true);
    }
    if (opcode == Opcode::new_ || opcode == Opcode::checkcast || opcode == Opcode::instanceof) {
      checkClass(instruction.className(), opcode == Opcode::new_);
    }
  }

  void reportCallSite(const DynamicRef& site) {
    const MemberRef& bootstrap = site.bootstrap.member;
    report(fmt::format("JOP does not support invokedynamic through {}", displayName(bootstrap)));
  }

  void checkConstant(const Constant& constant) {
    if (std::holds_alternative<MethodTypeConstant>(constant) ||
        std::holds_alternative<MethodHandleConstant>(constant) ||
        std::holds_alternative<Shared<DynamicRef>>(constant)) {
      report("JOP does not support method handles and dynamic constants");
    }
  }

  void checkClass(Symbol name, bool isInstantiated) {
    if (isArrayClass(name)) return;
    const Class* type = program_.findClass(name);
    if (type == nullptr || !program_.hasWholeHierarchy(name)) return reportMissing(name, displayName(name));
    if (!isInstantiated || type->isFromJdk) return;
    const unsigned words = instanceWordsOf(program_, *type);
    if (words <= target_.limits().instanceWords) return;
    report(fmt::format("an instance of {} has {} words of fields, and the limit is {}", displayName(name),
                       words, target_.limits().instanceWords),
           true);
  }

  void checkField(const MemberRef& named) {
    if (spillWordOf(named)) return;
    const Field* field = program_.resolveField(named);
    if (field == nullptr) return reportMissing(named.owner, displayName(named));
    const Class& owner = *program_.findClass(field->owner);
    const Method* initialiser = classInitialiserOf(owner);
    const bool hasValue =
        !field->isStatic() || field->constantValue || (initialiser != nullptr && initialiser->code);
    if (owner.isFromJdk && !hasValue && !isConsoleField(*field)) {
      report(fmt::format("{} needs JOP's runtime among the inputs or libraries", displayName(named)));
    }
  }

  void checkCall(const Instruction& instruction, MachineOpcode linked) {
    const MemberRef& named = instruction.member();
    if (target_.semantics().intrinsic(named)) return;
    if (isArrayClass(named.owner))
      return report(fmt::format("JOP cannot call {} on an array", named.name.view()));
    if (const std::string_view advice = adviceInPlaceOf(named);
        !advice.empty() && !target_.semantics().isInRuntimePackage(method_.owner))
      return report(fmt::format("JOP cannot run {}; {}", displayName(named), advice));
    const Method* callee = program_.resolveMethod(named);
    if (callee == nullptr) return reportMissing(named.owner, fullName(named));

    // The linker encodes a call from the callee's flags, whatever the opcode.
    const bool isDirect = callee->isStatic() || callee->isPrivate() || callee->isConstructor();
    const bool callsDirectly =
        linked == machineOpcode(Opcode::invokestatic) || linked == machineOpcode(Opcode::invokespecial);
    if (isDirect == callsDirectly && callee->isStatic() == (instruction.opcode == Opcode::invokestatic))
      return;
    report(fmt::format("JOP cannot reach the {} method {} by {}",
                       callee->isStatic()    ? "static"
                       : callee->isPrivate() ? "private"
                                             : "virtual",
                       displayName(named), nameOf(instruction.opcode)));
  }

  void reportMissing(Symbol className, const std::string& wanted) {
    const bool isOfJava = className.view().starts_with("java/");
    const Class* type = program_.findClass(className);
    if (type == nullptr) {
      return report(fmt::format("{} no class {}",
                                isOfJava ? "JOP's library has" : "the inputs and libraries have",
                                displayName(className)));
    }
    for (const Class* ancestor : program_.supertypesOf(*type)) {
      std::vector<Symbol> parents = ancestor->interfaces;
      if (!ancestor->superName.empty()) parents.push_back(ancestor->superName);
      const auto missing =
          std::ranges::find(parents, nullptr, [&](Symbol name) { return program_.findClass(name); });
      if (missing != parents.end()) return reportMissing(*missing, wanted);
    }
    report(fmt::format("{} no {}", isOfJava ? "JOP's library has" : "there is", wanted));
  }

  const Program& program_;
  const Target& target_;
  const Method& method_;
  InstructionIndex at_ = noInstruction;
  std::vector<Obstacle> found_;
};

/// The first call that can run the method.
Origin callOf(const Method& method, const CallGraph& calls) {
  for (const Method* caller : calls.methods()) {
    if (!caller->code) continue;
    for (const Instruction& instruction : caller->code->instructions) {
      if (!isInvoke(instruction.opcode) || instruction.member().name != method.name) continue;
      if (std::ranges::count(calls.targets(caller->owner, instruction).methods, &method) > 0)
        return instruction.origin;
    }
  }
  return {};
}

std::string describeObstacle(const Obstacle& obstacle, const CallGraph& calls) {
  const Method& method = *obstacle.method;
  const auto placeOf = [&](InstructionIndex at) {
    const Origin origin = method.code ? method.code->instructions[at].origin : Origin();
    return origin.known() ? origin.place() : displayName(method.ref());
  };
  if (obstacle.at != noInstruction) return fmt::format("{}: {}", placeOf(obstacle.at), obstacle.problem);
  const Origin call = obstacle.isLimit ? Origin() : callOf(method, calls);
  return fmt::format("{}: {}{}", placeOf(0), obstacle.problem,
                     call.known() ? "; it is called at " + call.place() : "");
}

}  // namespace

std::vector<Obstacle> obstaclesIn(const Program& program, const Target& target, const Method& method,
                                  const LinkedCode* linked) {
  return ObstacleFinder(program, target, method).find(linked);
}

void refuseReachable(const std::vector<Obstacle>& obstacles, const CallGraph& calls) {
  std::vector<std::string> lines;
  bool hasLimit = false;
  for (const Obstacle& obstacle : obstacles) {
    // The parts of a long initialiser are the linker's own, and every linked initialiser runs.
    if (!obstacle.method->isClassInitialiser() && !calls.isReachable(*obstacle.method)) continue;
    std::string line = describeObstacle(obstacle, calls);
    if (std::ranges::count(lines, line) == 0) lines.push_back(std::move(line));
    hasLimit |= obstacle.isLimit;
  }
  if (lines.empty()) return;
  throw BadInput(fmt::format("this program cannot run on JOP:\n  {}{}", fmt::join(lines, "\n  "),
                             hasLimit ? "\n`jopt optimize` may bring code within the limits." : ""));
}

unsigned linkedLocalWords(const Method& method, const Limits& limits) {
  const unsigned arguments = method.argumentWords();
  const unsigned declared = std::max(method.code->maxLocals, arguments) - arguments;
  return declared <= limits.localWords ? declared : std::max(slotsUsed(*method.code), arguments) - arguments;
}

bool isConsoleField(const Field& field) {
  return field.owner == "java/lang/System" && (field.name == "out" || field.name == "err");
}

unsigned instanceWordsOf(const Program& program, const Class& type) {
  unsigned words = 0;
  for (const Class* ancestor = &type; ancestor; ancestor = program.superclassOf(*ancestor)) {
    for (const Field& field : ancestor->fields) {
      if (!field.isStatic()) words += wordsOf(typeOfDescriptor(field.descriptor));
    }
  }
  return words;
}

}  // namespace jopt
