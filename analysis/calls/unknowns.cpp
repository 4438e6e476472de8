#include "analysis/calls/unknowns.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "analysis/reach/reachability.h"
#include "analysis/reach/reflective_calls.h"
#include "classfile/model/descriptor.h"
#include "ir/ssa/builder.h"

namespace jopt {
namespace {

bool isMissingType(const Program& program, Symbol className) {
  const Symbol element = isArrayClass(className) ? classInDescriptor(className) : className;
  return !element.empty() && !program.hasWholeHierarchy(element);
}

bool namesMissingClass(const CallGraph& calls, const Instruction& instruction) {
  const Program& program = calls.program();
  if (const auto* member = std::get_if<MemberRef>(&instruction.symbolic)) {
    if (calls.semantics().intrinsic(*member)) return false;
    // A class that was compiled against an older version may take a member for static, or the reverse.
    const Opcode opcode = instruction.opcode;
    const bool wantsStatic =
        opcode == Opcode::getstatic || opcode == Opcode::putstatic || opcode == Opcode::invokestatic;
    const auto isMissing = [&](const Member* found) { return !found || found->isStatic() != wantsStatic; };
    return isFieldAccess(opcode) ? isMissing(program.resolveField(*member))
                                 : isMissing(program.resolveMethod(*member));
  }
  if (const auto* className = std::get_if<Symbol>(&instruction.symbolic))
    return isMissingType(program, *className);
  const auto* literal = std::get_if<ClassConstant>(std::get_if<Constant>(&instruction.symbolic));
  return literal && isMissingType(program, literal->name);
}

/// Whether literals say what the call looks up.
bool takesLiterals(const ssa::Function& function, const ssa::Node& call, Reflective kind) {
  return std::ranges::any_of(call.operands, [&](ssa::Value operand) {
    const auto* constant = std::get_if<Constant>(&function[operand].symbolic);
    return kind == Reflective::ListsMembers ? std::get_if<ClassConstant>(constant) != nullptr
                                            : std::get_if<StringConstant>(constant) != nullptr;
  });
}

void findUnknownReflection(const Program& program, const Method& method, std::set<std::string>& places) {
  const auto looksUp = [&](const MemberRef& callee) {
    const Reflective kind = reflectiveKindOf(program, callee);
    return kind == Reflective::FindsClass || kind == Reflective::FindsMember ||
           kind == Reflective::ListsMembers;
  };
  const auto isLookUp = [&](const Instruction& call) {
    return isInvoke(call.opcode) && looksUp(call.member());
  };
  if (std::ranges::none_of(method.code->instructions, isLookUp)) return;
  const std::optional<ssa::Function> function = ssa::build(method, *method.code);
  if (!function) return;
  for (const ssa::Node& node : function->nodes) {
    if (!isInvoke(node.opcode) || !looksUp(node.member())) continue;
    if (takesLiterals(*function, node, reflectiveKindOf(program, node.member()))) continue;
    places.insert(fmt::format("{} ({})", node.origin.place(), node.member().name.view()));
  }
}

std::string firstFewOf(const std::set<std::string>& items) {
  constexpr std::size_t few = 5;
  const std::size_t shown = std::min(items.size(), few);
  const std::string list = fmt::format("{}", fmt::join(items.begin(), std::next(items.begin(), shown), ", "));
  return shown == items.size() ? list : fmt::format("{} and {} more", list, items.size() - shown);
}

}  // namespace

bool dependsOnMissingClass(const CallGraph& calls, const Method& method) {
  if (!method.code) return false;
  const auto catchesMissing = [&](const ExceptionHandler& row) {
    return isMissingType(calls.program(), row.catchType);
  };
  const auto namesMissing = [&](const Instruction& instruction) {
    return namesMissingClass(calls, instruction);
  };
  return std::ranges::any_of(method.code->handlers, catchesMissing) ||
         std::ranges::any_of(method.code->instructions, namesMissing);
}

void warnAboutUnknowns(const CallGraph& calls, Diagnostics& diagnostics) {
  std::set<std::string> missing;
  for (const Symbol name : calls.reachability().missingClasses()) missing.insert(displayName(name));
  if (!missing.empty()) {
    diagnostics.warn(fmt::format(
        "{} missing: {}; methods that need {} keep their code, unless --library supplies {}",
        missing.size() == 1 ? "a class is" : fmt::format("{} classes are", missing.size()),
        firstFewOf(missing), missing.size() == 1 ? "it" : "them", missing.size() == 1 ? "it" : "them"));
  }
  if (!calls.semantics().hasReflection()) return;
  std::set<std::string> places;
  for (const Method* method : calls.methods()) findUnknownReflection(calls.program(), *method, places);
  if (places.empty()) return;
  diagnostics.warn(
      fmt::format("reflection that cannot be followed at {}; name with --keep what it finds among the "
                  "input classes, or that may be removed or changed",
                  firstFewOf(places)));
}

}  // namespace jopt
