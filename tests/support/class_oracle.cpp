#include "tests/support/class_oracle.h"

#include "support/files.h"
#include "tests/support/java.h"
#include "tests/support/paths.h"

namespace jopt::test {

std::string askClassOracle(const std::vector<std::string>& arguments, const std::string& classPath,
                           const std::vector<std::string>& jvmOptions) {
  const std::string asmJars = "/usr/share/java/asm.jar:/usr/share/java/asm-tree.jar";
  const CompiledJava oracle =
      compileJava({{"ClassOracle.java", readFile(sourceFolder() / "tests/programs/tools/ClassOracle.java")}},
                  {"-cp", asmJars});
  std::vector<std::string> command{"java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"};
  command.insert(command.end(), jvmOptions.begin(), jvmOptions.end());
  command.insert(command.end(),
                 {"-cp", classPath + ':' + oracle.classes.string() + ':' + asmJars, "ClassOracle"});
  command.insert(command.end(), arguments.begin(), arguments.end());
  const Outcome outcome = runProcess(command);
  return outcome.out + outcome.err;
}

}  // namespace jopt::test
