#include "analysis/reach/linked_classes.h"

#include <algorithm>
#include <unordered_set>

#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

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
    add(type.superName);
    for (const Symbol parent : type.interfaces) add(parent);
    for (const Symbol retained : type.retainedClasses) add(retained);
    for (const Symbol pooled : type.poolClasses) add(pooled);
    for (const Method& method : type.methods) {
      if (!method.code) continue;
      for (const Instruction& instruction : method.code->instructions) scan(instruction);
      for (const ExceptionHandler& handler : method.code->handlers) add(handler.catchType);
    }
  }

  void scan(const Instruction& instruction) {
    if (const auto* member = std::get_if<MemberRef>(&instruction.symbolic)) {
      if (!membersSeen_.insert(*member).second) return;
      add(member->owner);
      addTypesIn(member->descriptor);
    } else if (const auto* className = std::get_if<Symbol>(&instruction.symbolic)) {
      add(*className);
    } else if (const Method* handler = semantics_.softwareHandler(program_, instruction)) {
      add(handler->owner);
    }
  }

  void addTypesIn(Symbol descriptor) {
    if (descriptor.view().starts_with('L')) add(classInDescriptor(descriptor));
    if (!descriptor.view().starts_with('(')) return;
    const Signature& signature = signatureOf(descriptor);
    for (const Symbol parameter : signature.parameters) addTypesIn(parameter);
    addTypesIn(signature.result);
  }

  const Program& program_;
  const Semantics& semantics_;
  std::unordered_set<Symbol> seen_;
  std::unordered_set<MemberRef> membersSeen_;
  std::vector<const Class*> classes_;
};

}  // namespace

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
