#include "classfile/store.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>
#include <utility>

#include "classfile/format/class_writer.h"
#include "classfile/jar/container.h"
#include "classfile/jar/launcher.h"
#include "classfile/jar/manifest.h"
#include "classfile/jar/output.h"
#include "support/parallel.h"

namespace jopt {
namespace {

/// Decides which classes keep their bytes. The facts about members go into one class: that which had them, or
/// else one that changes anyway.
class WritingPlan {
 public:
  explicit WritingPlan(const Program& program) : program_(program) {
    if (program.memberFacts() == none_) return;
    int best = -1;
    for (const auto& [name, type] : program.classes()) {
      const int merit = type.file && type.file->memberFacts != none_
                            ? 2
                            : (best >= 1 || !isUnchanged(program, type) ? 1 : 0);
      if (merit > std::exchange(best, std::max(best, merit))) carrier_ = name;
    }
  }

  const MemberFacts& factsFor(const Class& type) const {
    return type.name == carrier_ ? program_.memberFacts() : none_;
  }
  bool keepsBytes(const Class& type) const {
    return isUnchanged(program_, type) && type.file->memberFacts == factsFor(type);
  }
  std::uint64_t codeSizeOf(const Class& type) const {
    return keepsBytes(type) ? type.file->codeSize : encodedCodeSize(type);
  }

 private:
  const Program& program_;
  const MemberFacts none_;
  Symbol carrier_;
};

std::vector<Resource> classFilesOf(const Program& program, Diagnostics& diagnostics) {
  const WritingPlan plan(program);
  std::vector<const Class*> classes;
  for (const auto& [name, type] : program.classes()) classes.push_back(&type);
  std::vector<Resource> files(classes.size());
  std::vector<char> isRebuilt(classes.size());
  parallelFor(classes.size(), [&](std::size_t index) {
    const Class& type = *classes[index];
    isRebuilt[index] = static_cast<char>(!plan.keepsBytes(type));
    files[index] = {fileNameOfClass(type.name),
                    isRebuilt[index] ? encodeClass(program, type, plan.factsFor(type)) : type.file->bytes};
  });
  std::map<Symbol, Symbol> firstClassWith;
  for (std::size_t index = 0; index < classes.size(); ++index) {
    if (!isRebuilt[index] || !classes[index]->file) continue;
    for (const Symbol attribute : classes[index]->file->unknownAttributes)
      firstClassWith.emplace(attribute, classes[index]->name);
  }
  for (const auto& [attribute, className] : firstClassWith) {
    diagnostics.warn(fmt::format("the unknown attribute {} is dropped from changed classes, such as {}",
                                 attribute.view(), displayName(className)));
  }
  return files;
}

/// Without signatures, which the JVM would hold against the new classes.
std::vector<Resource> unsignedResourcesOf(const Program& program, Diagnostics& diagnostics) {
  std::vector<Resource> resources = program.resources();
  if (std::erase_if(resources, [](const Resource& resource) { return isSignatureFile(resource.name); }) > 0) {
    diagnostics.warn("the input is signed and the output is not; sign it again if need be");
    const auto manifest = std::ranges::find(resources, manifestName, &Resource::name);
    if (manifest != resources.end()) manifest->bytes = withoutDigests(manifest->bytes);
  }
  return resources;
}

/// What an earlier run may have left in a folder, and this one has removed.
std::vector<std::string> obsoleteFilesOf(const Program& program) {
  std::vector<std::string> names;
  std::ranges::transform(program.classes().removed(), std::back_inserter(names), fileNameOfClass);
  for (const Resource& resource : program.resources()) {
    if (isSignatureFile(resource.name)) names.push_back(resource.name);
  }
  return names;
}

std::vector<Resource> filesOfProgram(const Program& program, Diagnostics& diagnostics) {
  std::vector<Resource> files = classFilesOf(program, diagnostics);
  std::ranges::move(unsignedResourcesOf(program, diagnostics), std::back_inserter(files));
  // JarInputStream looks for the manifest only at the start.
  std::ranges::stable_sort(files, {}, [](const Resource& file) {
    return std::tuple(file.name != "META-INF/", file.name != manifestName, std::string_view(file.name));
  });
  files.erase(std::ranges::unique(files, {}, &Resource::name).begin(), files.end());
  return files;
}

}  // namespace

FileChange programAsJar(const Program& program, const std::filesystem::path& jar, const std::string& launcher,
                        Diagnostics& diagnostics) {
  return {jar, withLauncher(launcher, jarOf(filesOfProgram(program, diagnostics))),
          launcher.empty() ? FileChange::Kind::Write : FileChange::Kind::WriteExecutable};
}

FileChanges programAsFolder(const Program& program, const std::filesystem::path& folder,
                            Diagnostics& diagnostics) {
  return changesToFolder(folder, filesOfProgram(program, diagnostics), obsoleteFilesOf(program));
}

std::uint64_t writtenCodeSize(const Program& program) {
  const WritingPlan plan(program);
  std::uint64_t size = 0;
  for (const auto& [name, type] : program.classes()) size += plan.codeSizeOf(type);
  return size;
}

std::uint64_t writtenCodeSize(const Program& program, const Class& type) {
  return WritingPlan(program).codeSizeOf(type);
}

}  // namespace jopt
