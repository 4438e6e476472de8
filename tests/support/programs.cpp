#include "tests/support/programs.h"

#include "classfile/load.h"
#include "classfile/model/names.h"
#include "classfile/store.h"

namespace jopt::test {

Program loadClasses(const std::vector<std::filesystem::path>& inputs, bool runsOnJvm) {
  Diagnostics diagnostics;
  return loadProgram({.inputs = inputs, .runsOnJvm = runsOnJvm}, diagnostics).program;
}

void storeProgram(const Program& program, const std::filesystem::path& output, Diagnostics& diagnostics) {
  applyChanges(output.extension() == ".jar" ? FileChanges{programAsJar(program, output, "", diagnostics)}
                                            : programAsFolder(program, output, diagnostics));
}

Program programOf(const JavaSources& sources, bool runsOnJvm) {
  return loadClasses({compileJava(sources).classes}, runsOnJvm);
}

const Method& methodOf(const Program& program, std::string_view name) {
  return methodNamed(program, name);
}

const CompiledJava& compiledProbes() {
  static const CompiledJava probes = compileJava(sourcesIn("tests/programs/probes"));
  return probes;
}

}  // namespace jopt::test
