#include "tests/support/java.h"

#include <fmt/core.h>
#include <unistd.h>

#include "support/error.h"
#include "support/files.h"
#include "tests/support/paths.h"

namespace jopt::test {

CompiledJava compileJava(const JavaSources& sources, const std::vector<std::string>& flags,
                         Compiler compiler) {
  std::string key = compiler == Compiler::Ecj ? "ecj" : "";
  for (const std::string& flag : flags) key += flag + '\n';
  for (const auto& [name, text] : sources) key.append(name).append("\n").append(text);
  const std::filesystem::path home =
      buildFolder() / "java" / fmt::format("{:016x}", std::hash<std::string>()(key));
  if (!exists(home)) {
    const std::filesystem::path draft = fmt::format("{}.{}", home.string(), gettid());
    std::vector<std::string> command{"javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"};
    if (compiler == Compiler::Ecj) command = {"ecj"};
    command.insert(command.end(), {"-proc:none", "-encoding", "UTF-8", "-d", draft / "classes"});
    command.insert(command.end(), flags.begin(), flags.end());
    for (const auto& [name, text] : sources) {
      writeFileAtomically(draft / "src" / name, text);
      command.push_back(draft / "src" / name);
    }
    const Outcome compiled = runProcess(command);
    if (compiled.status != 0) remove_all(draft);
    ensure(compiled.status == 0, compiled.err);
    std::error_code anotherTestWasFaster;
    rename(draft, home, anotherTestWasFaster);
    remove_all(draft);
  }
  return {home / "src", home / "classes"};
}

JavaSources sourcesIn(const std::filesystem::path& folder) {
  const std::filesystem::path root = sourceFolder() / folder;
  JavaSources sources;
  for (const auto& file : std::filesystem::recursive_directory_iterator(root)) {
    if (file.path().extension() == ".java") sources[file.path().lexically_relative(root)] = readFile(file);
  }
  return sources;
}

const std::filesystem::path& nativesForJvm() {
  static const CompiledJava natives =
      compileJava({{"com/jopdesign/sys/Native.java", sourcesIn("tests/programs/tools").at("Native.java")}});
  return natives.classes;
}

Outcome runJava(const std::string& classPath, const std::string& mainClass,
                const std::vector<std::string>& arguments) {
  std::vector<std::string> command{"java",   "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classPath,
                                   mainClass};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return runProcess(command);
}

}  // namespace jopt::test
