#include "classfile/load.h"

#include <fmt/core.h>

#include <algorithm>

#include "classfile/format/class_outline.h"
#include "classfile/format/class_reader.h"
#include "classfile/jar/inputs.h"
#include "classfile/jar/jdk.h"
#include "classfile/jar/libraries.h"
#include "classfile/jar/manifest.h"
#include "classfile/model/descriptor.h"
#include "classfile/model/hierarchy_check.h"
#include "classfile/verify/verifier.h"
#include "support/error.h"
#include "support/modified_utf8.h"

namespace jopt {
namespace {

std::string manifestValueIn(const InputFiles& files, std::string_view key) {
  const auto manifest = files.resources.find(std::string(manifestName));
  return manifest == files.resources.end() ? "" : manifestValue(manifest->second, key);
}

/// Takes each class that has several versions out of the program; see Surroundings::versionedClasses.
std::vector<Class> setVersionedClassesAside(InputFiles& files, Libraries& libraries) {
  std::vector<Class> versions;
  for (const auto& [name, bytes] : files.resources) {
    if (name.starts_with("META-INF/versions/") && name.ends_with(".class") &&
        !name.ends_with("/module-info.class")) {
      versions.push_back(readInputClass(bytes, name));
    }
  }
  for (std::size_t i = 0, count = versions.size(); i < count; ++i) {
    const ClassFile* shown = versions[i].file.get();
    if (auto base = files.classes.extract(versions[i].name)) {
      shown = versions.emplace_back(std::move(base.mapped())).file.get();
      files.resources[fileNameOfClass(base.key())] = shown->bytes;
    }
    libraries.add(readLibraryClass(shown->bytes, shown->place, false));
  }
  return versions;
}

void addLibraries(Libraries& libraries, const LoadOptions& options, const InputFiles& files) {
  for (const std::filesystem::path& library : options.libraries) libraries.add(library, options.runsOnJvm);
  if (files.classes.contains(objectClassName()) || libraries.find(objectClassName())) return;
  const std::optional<std::filesystem::path> jdk = findJdkHome();
  if (!jdk)
    throw BadInput(
        "nothing supplies java.lang.Object: give a JDK or the runtime with --library, or set JAVA_HOME");
  libraries.add(*jdk, options.runsOnJvm);
}

void gatherMemberFacts(Program& program) {
  const auto append = [](auto& all, const auto& more) { all.insert(all.end(), more.begin(), more.end()); };
  for (const auto& [name, type] : program.classes()) {
    const auto& [arguments, fields, costs] = type.file->memberFacts;
    append(program.memberFacts().arguments, arguments);
    append(program.memberFacts().fields, fields);
    append(program.memberFacts().costs, costs);
  }
}

void verifyWithAdvice(const Program& program) {
  try {
    verifyInput(program);
  } catch (const BadInput& fault) {
    // JCopter leaves this file among its classes.
    if (std::ranges::count(program.resources(), "sourcelines.txt", &Resource::name) == 0) throw;
    throw BadInput(fmt::format("{}\n{}", fault.what(), adviceOnJcopterOutput));
  }
}

}  // namespace

LoadedProgram loadProgram(const LoadOptions& options, Diagnostics& diagnostics) {
  InputFiles files = readInputs(options.inputs, diagnostics);
  if (files.classes.empty() && !options.inputs.empty()) {
    throw BadInput(fmt::format("{}: it holds no class file", options.inputs.front().string()));
  }
  std::string mainClass = toModifiedUtf8(manifestValueIn(files, "Main-Class"));
  std::ranges::replace(mainClass, '.', '/');

  const auto libraries = std::make_shared<Libraries>();
  Surroundings surroundings{libraries};
  if (options.runsOnJvm) surroundings.versionedClasses = setVersionedClassesAside(files, *libraries);
  addLibraries(*libraries, options, files);
  for (auto& [name, bytes] : files.resources) surroundings.resources.push_back({name, std::move(bytes)});

  LoadedProgram loaded{Program(std::move(files.classes), std::move(surroundings)), Symbol(mainClass),
                       std::move(files.launcher)};
  gatherMemberFacts(loaded.program);
  checkHierarchy(loaded.program);
  verifyWithAdvice(loaded.program);
  return loaded;
}

}  // namespace jopt
