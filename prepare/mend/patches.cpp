#include "prepare/mend/patches.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "prepare/legalize/rewrite.h"

namespace jopt {

void Patches::replaceCode(const Method& method, CodeRewriter& rewriter) {
  classes_[method.owner].code[method.ref()] = std::make_shared<const Code>(rewriter.finish());
}

void Patches::addMark(Symbol className, std::string mark) {
  classes_[className].marks.push_back(std::move(mark));
}

void Patches::OfClass::applyTo(Class& type) const {
  for (Method& method : type.methods) {
    if (const auto found = code.find(method.ref()); found != code.end()) method.code = found->second;
  }
  for (const std::string& mark : marks)
    addSyntheticMethod(type, mark, Symbol("()V"), {{Opcode::return_}}, {});
}

bool Patches::applyTo(Program& program) && {
  const auto libraryClasses = std::make_shared<std::unordered_map<Symbol, Class>>();
  for (const auto& [name, patch] : classes_) {
    const Class& type = *program.findClass(name);
    patch.applyTo(program.classes().contains(name) ? program.edit(type)
                                                   : libraryClasses->emplace(name, type).first->second);
  }
  if (!libraryClasses->empty()) {
    program.filterLibraryClasses([libraryClasses](const Class& type) {
      const auto patched = libraryClasses->find(type.name);
      return patched == libraryClasses->end() ? &type : &patched->second;
    });
  }
  return !classes_.empty();
}

bool hasMark(const Class& type, std::string_view mark) {
  return std::ranges::any_of(type.methods, [&](const Method& method) {
    return method.flags.has(Flag::Synthetic) && method.name.view().starts_with(mark);
  });
}

}  // namespace jopt
