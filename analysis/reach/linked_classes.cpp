#include "analysis/reach/linked_classes.h"

#include <algorithm>
#include <unordered_set>

#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

void visitClassesIn(Symbol descriptor, const std::function<void(Symbol)>& visit) {
  if (descriptor.view().starts_with('L')) visit(classInDescriptor(descriptor));
  if (!descriptor.view().starts_with('(')) return;
  const Signature& signature = signatureOf(descriptor);
  for (const Symbol parameter : signature.parameters) visitClassesIn(parameter, visit);
  visitClassesIn(signature.result, visit);
}

class MentionClosure {
 public:
  MentionClosure(const Program& program, const Semantics& semantics)
      : program_(program), semantics_(semantics) {}

  void add(Symbol className) {
    if (className.empty() || isArrayClass(className) || !seen_.insert(className).second) return;
    if (const Class* type = program_.findClass(className)) classes_.push_back(type);
  }

  std::vector<const Class*> close() && {
    for (std::size_t next = 0; next < classes_.size();) scan(*classes_[next++]);
    std::ranges::sort(classes_, {}, &Class::name);
    return std::move(classes_);
  }

 private:
  void scan(const Class& type) {
    forEachMention(type, [&](Symbol name) { add(name); });
    for (const Symbol retained : type.retainedClasses) add(retained);
    for (const Symbol pooled : type.poolClasses) add(pooled);
    for (const Method& method : type.methods) {
      if (!method.code) continue;
      for (const Instruction& instruction : method.code->instructions) {
        const bool isMention = std::holds_alternative<MemberRef>(instruction.symbolic) ||
                               std::holds_alternative<Symbol>(instruction.symbolic);
        if (const Method* handler = isMention ? nullptr : semantics_.softwareHandler(program_, instruction))
          add(handler->owner);
      }
    }
  }

  const Program& program_;
  const Semantics& semantics_;
  std::unordered_set<Symbol> seen_;
  std::vector<const Class*> classes_;
};

}  // namespace

void forEachMention(const Class& type, const std::function<void(Symbol)>& visit) {
  visit(type.superName);
  for (const Symbol parent : type.interfaces) visit(parent);
  std::unordered_set<Symbol, AddressHash> descriptors;
  for (const Method& method : type.methods) {
    if (!method.code) continue;
    for (const Instruction& instruction : method.code->instructions) {
      if (const auto* className = std::get_if<Symbol>(&instruction.symbolic)) visit(*className);
      if (instruction.opcode == Opcode::invokedynamic)
        visitClassesIn(instruction.callSite().descriptor, visit);
      const auto* member = std::get_if<MemberRef>(&instruction.symbolic);
      if (member == nullptr) continue;
      visit(member->owner);
      if (descriptors.insert(member->descriptor).second) visitClassesIn(member->descriptor, visit);
    }
    for (const ExceptionHandler& handler : method.code->handlers) visit(handler.catchType);
  }
}

std::vector<const Class*> linkedClasses(const Program& program, const Semantics& semantics,
                                        const Usage& usage) {
  MentionClosure closure(program, semantics);
  closure.add(usage.mainClass);
  for (const MemberRef& entry : usage.entries) closure.add(entry.owner);
  for (const Root& root : semantics.roots(program)) closure.add(root.method->owner);
  if (!usage.isClosed()) {
    for (const auto& entry : program.classes()) closure.add(entry.first);
  }
  return std::move(closure).close();
}

}  // namespace jopt
