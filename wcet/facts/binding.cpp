#include "wcet/facts/binding.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "classfile/model/descriptor.h"
#include "support/error.h"
#include "support/files.h"
#include "support/modified_utf8.h"
#include "wcet/facts/annotations.h"
#include "wcet/facts/shipped_facts.h"

namespace jopt {
namespace {

/// Reads each source once, and keeps the library classes that got facts.
class FactBinder {
 public:
  FactBinder(const Program& program, std::vector<std::filesystem::path> sourcePaths)
      : names_(librariesOf(program)), sourcePaths_(std::move(sourcePaths)) {}

  /// Null if there is no source, or nothing in it to attach.
  const JavaSource* annotatedSourceOf(const Class& owner) {
    const auto hasCode = [](const Method& method) { return method.code != nullptr; };
    if (owner.isJoptOutput || (owner.isLibrary && std::ranges::none_of(owner.methods, hasCode)))
      return nullptr;
    const std::filesystem::path path = findSource(owner, sourcePaths_);
    if (path.empty()) return nullptr;
    const auto [known, isNew] = sources_.try_emplace(path);
    if (isNew) {
      const std::string text = readTextFile(path);
      if (text.find(annotationMarker) != std::string::npos) known->second.emplace(text);
    }
    return known->second ? &*known->second : nullptr;
  }

  const Class* withFacts(const Class& library) {
    const std::scoped_lock lock(mutex_);
    const auto [known, isNew] = libraries_.try_emplace(library.name);
    if (const JavaSource* source = isNew ? annotatedSourceOf(library) : nullptr) {
      attachAnnotations(names_, *source, known->second.emplace(library));
    }
    return known->second ? &*known->second : &library;
  }

  /// `library` has come from withFacts.
  Class& edit(const Class& library) {
    std::optional<Class>& copy = libraries_.at(library.name);
    return copy ? *copy : copy.emplace(library);
  }

 private:
  /// A library's annotations can name only what is in the libraries.
  static Program librariesOf(const Program& program) {
    return {{}, {.libraries = program.surroundings().libraries}};
  }

  const Program names_;
  const std::vector<std::filesystem::path> sourcePaths_;
  std::mutex mutex_;
  std::map<std::filesystem::path, std::optional<JavaSource>> sources_;
  std::unordered_map<Symbol, std::optional<Class>> libraries_;
};

template <class Fact>
void mergeMemberFacts(std::vector<Fact>& facts, const std::vector<Fact>& added) {
  for (const Fact& fact : added) {
    if (std::ranges::find(facts, fact) == facts.end()) facts.push_back(fact);
  }
}

}  // namespace

std::filesystem::path findSource(const Class& owner, const std::vector<std::filesystem::path>& sourcePaths) {
  const std::filesystem::path relative = std::filesystem::path(fromModifiedUtf8(packageOf(owner.name))) /
                                         fromModifiedUtf8(owner.sourceFile.view());
  // The names come from a class file, which must not lead out of the source path.
  if (owner.sourceFile.empty() || relative.is_absolute() || std::ranges::count(relative, "..") != 0)
    return {};
  for (const std::filesystem::path& folder : sourcePaths) {
    if (probeFile(folder / relative)) return folder / relative;
  }
  return {};
}

std::vector<FactSource> bindFlowFacts(Program& program, const Target& target,
                                      const std::vector<std::filesystem::path>& sourcePaths,
                                      const std::vector<std::filesystem::path>& factFiles,
                                      Diagnostics& diagnostics) {
  for (const std::filesystem::path& folder : sourcePaths) {
    std::error_code unreadable;
    if (!std::filesystem::is_directory(folder, unreadable)) {
      throw BadInput(fmt::format("the source path {} is no folder", folder.string()));
    }
  }

  const auto binder = std::make_shared<FactBinder>(program, sourcePaths);
  for (auto& [name, owner] : program.classes()) {
    const JavaSource* source = binder->annotatedSourceOf(owner);
    if (source == nullptr) continue;
    AnnotationResults results = attachAnnotations(program, *source, owner);
    mergeMemberFacts(program.memberFacts().arguments, results.members.arguments);
    mergeMemberFacts(program.memberFacts().fields, results.members.fields);
    for (std::string& warning : results.warnings) diagnostics.warn(std::move(warning));
  }

  program.filterLibraryClasses([binder](const Class& library) { return binder->withFacts(library); });
  const auto edit = [&](const Class& owner) -> Class& {
    return owner.isLibrary ? binder->edit(owner) : program.edit(owner);
  };
  FactFileReader ofTarget(program, edit, diagnostics);
  attachShippedFacts(target, program, ofTarget, diagnostics);
  ofTarget.finish();

  FactFileReader ofFiles(program, edit, diagnostics);
  std::vector<FactSource> attached;
  for (const std::filesystem::path& file : factFiles)
    std::ranges::copy(ofFiles.attachFile(file), std::back_inserter(attached));
  ofFiles.finish();
  return attached;
}

}  // namespace jopt
