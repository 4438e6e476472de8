// standInForJdk of supplement.h.

#include <mutex>
#include <unordered_map>

#include "classfile/model/descriptor.h"
#include "prepare/legalize/instructions.h"
#include "prepare/legalize/rewrite.h"
#include "prepare/supplement/embedded.h"
#include "prepare/supplement/supplement.h"

namespace jopt {
namespace {

class StandIns {
 public:
  explicit StandIns(const Program& program)
      : libraries_({}, {.libraries = program.surroundings().libraries}),
        costs_(program.memberFacts().costs) {}

  const Class* of(const Class& original) {
    if (!original.isFromJdk) return &original;
    const std::scoped_lock lock(mutex_);
    const auto [entry, isNew] = classes_.try_emplace(&original, original);
    if (isNew) fillIn(entry->second);
    return &entry->second;
  }

 private:
  void fillIn(Class& type) const {
    const Class* source = embeddedClass("types", type.name);
    if (source == nullptr) source = embeddedClass("core", type.name);
    if (source == nullptr) return forwardConstructors(type);
    type.sourceFile = source->sourceFile;
    type.fields.remove_if([&](const Field& field) { return !field.constantValue; });
    for (const Field& field : source->fields) {
      if (type.findField(field.name, field.descriptor) == nullptr) type.fields.push_back(field);
    }
    for (const Method& method : source->methods) {
      const auto isIt = [&](const Method& other) {
        return other.name == method.name && other.descriptor == method.descriptor;
      };
      const auto declared = std::ranges::find_if(type.methods, isIt);
      if (declared == type.methods.end())
        type.methods.push_back(method);
      else
        giveCode(*declared, method.code);
    }
  }

  /// Nearly all exceptions only hand their message and their cause to their superclass.
  void forwardConstructors(Class& type) const {
    const Class* throwable = embeddedClass("core", Symbol("java/lang/Throwable"));
    if (!libraries_.isSubtype(type.name, throwable->name)) return;
    for (Method& method : type.methods) {
      const MemberRef inherited{type.superName, method.name, method.descriptor};
      if (!method.isConstructor() || throwable->findMethod(method.name, method.descriptor) == nullptr ||
          libraries_.findClass(type.superName)->findMethod(method.name, method.descriptor) == nullptr)
        continue;
      giveCode(method,
               codeOf(method, forwardingTo(naming(Opcode::invokespecial, inherited), parametersOf(method)),
                      Origin(method.ref(), type.sourceFile, 0)));
    }
  }

  /// Whoever states the cost of a method knows the code that will run.
  void giveCode(Method& method, std::shared_ptr<const Code> code) const {
    if (!code || method.code || std::ranges::count(costs_, method.ref(), &StatedCost::method) > 0) return;
    method.code = std::move(code);
    for (const Flag flag : {Flag::Native, Flag::Synchronized}) method.flags.clear(flag);
  }

  const Program libraries_;
  const std::vector<StatedCost> costs_;
  std::mutex mutex_;
  std::unordered_map<const Class*, Class> classes_;
};

}  // namespace

void standInForJdk(Program& program) {
  program.filterLibraryClasses(
      [standIns = std::make_shared<StandIns>(program)](const Class& type) { return standIns->of(type); });
}

}  // namespace jopt
