#include "driver/application/program_output.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "classfile/jar/container.h"
#include "classfile/jar/output.h"
#include "classfile/store.h"
#include "support/error.h"
#include "support/files.h"
#include "targets/linker/image_file.h"

namespace jopt {
namespace {

std::filesystem::path programOutputPath(const Arguments& arguments) {
  arguments.require("output");
  if (arguments.value("output") == "-")
    throw BadInput("-o -: a program is not printed; name a file or a folder");
  return *arguments.path("output");
}

bool isOneOfTheInputs(const Arguments& arguments, const std::filesystem::path& path) {
  return std::ranges::any_of(arguments.operands(), [&](const std::string& input) {
    return realPathOf(arguments.resolve(input)) == realPathOf(path);
  });
}

}  // namespace

ProgramOutput ProgramOutput::named(Invocation& invocation) {
  const std::filesystem::path path = programOutputPath(invocation.arguments());
  if (hasExtension(path, ".jop")) return {invocation, Form::Image};
  std::error_code absent;
  const bool isInputJar = is_regular_file(path, absent) && isOneOfTheInputs(invocation.arguments(), path);
  const bool isJar = hasExtension(path, ".jar") || hasExtension(path, ".zip") || isInputJar || isStream(path);
  return {invocation, isJar ? Form::Jar : Form::Folder};
}

ProgramOutput::ProgramOutput(Invocation& invocation, Form form)
    : invocation_(invocation), path_(programOutputPath(invocation.arguments())), form_(form) {
  using enum Outputs::Shape;
  Outputs& outputs = invocation.outputs();
  if (isImage()) {
    outputs.declare("output", path_, File);
    if (!isStream(path_)) outputs.declare("output", linkInformationPath(path_), File);
  } else {
    outputs.declare("output", path_, form == Form::Jar ? Jar : Folder,
                    isOneOfTheInputs(invocation.arguments(), path_));
  }
}

void ProgramOutput::checkRoomFor(const Program& program) const {
  if (form_ != Form::Folder) return;
  std::vector<Resource> files;
  for (const auto& [name, type] : program.classes()) files.push_back({fileNameOfClass(name), ""});
  for (const Resource& resource : program.resources()) files.push_back({resource.name, ""});
  invocation_.outputs().checkAhead("output", changesToFolder(path_, std::move(files), {}));
}

void ProgramOutput::add(const Image& image) {
  FileChanges files{{path_, imageText(image)}};
  if (!isStream(path_)) files.push_back({linkInformationPath(path_), image.linkInformation});
  invocation_.outputs().add("output", std::move(files));
}

void ProgramOutput::add(const Application& application) {
  Diagnostics& diagnostics = invocation_.diagnostics();
  invocation_.outputs().add(
      "output", form_ == Form::Jar
                    ? FileChanges{programAsJar(application.program, path_, application.launcher, diagnostics)}
                    : programAsFolder(application.program, path_, diagnostics));
}

}  // namespace jopt
