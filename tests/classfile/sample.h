#pragma once

#include "classfile/model/code_rewriter.h"
#include "classfile/store.h"
#include "tests/support/paths.h"
#include "tests/support/programs.h"

namespace jopt::test {

/// A small program that the tests of class files take apart. `t.Main` prints `f(0)` and `f(1)`.
inline const CompiledJava& compiledSample() {
  static const CompiledJava sample = compileJava({{"base/Base.java", R"(package base;
      public class Base {
        protected int guarded;
        public int open;
        int local() { return 1; }
        public static class Widening extends Base { public int local() { return 2; } }
      })"},
                                                  {"t/Main.java", R"(package t;
      public class Main extends base.Base {
        interface Top { int open = 1; default int pick() { return 1; } }
        interface Middle extends Top { default int pick() { return 2; } }
        static class Left extends base.Base implements Top, Middle { int local() { return 3; } }
        static class Right extends base.Base.Widening { public int local() { return 4; } }
        static class Unused {}
        static int f(int x) { return x; }
        static int sum(int n) {
          int sum = 0;
          for (int i = 0; i < n; i++) {
            try { sum += 9 / i; } catch (ArithmeticException e) { sum--; }
          }
          return sum;
        }
        static int either(boolean c) { return (c ? new Left() : new Right()).open; }
        public static void main(String[] args) { System.out.print(f(0) + " " + f(1)); }
      })"}});
  return sample;
}

inline Program sampleProgram() {
  return loadClasses({compiledSample().classes});
}

inline Code codeFrom(std::vector<Instruction> instructions, std::vector<ExceptionHandler> handlers = {}) {
  return {.instructions = std::move(instructions),
          .handlers = std::move(handlers),
          .maxStack = 6,
          .maxLocals = 400};
}

inline void setCodeOf(Program& program, std::string_view method, Code code) {
  program.edit(methodOf(program, method)).code = std::make_shared<const Code>(std::move(code));
}

/// Gives the warnings.
inline std::set<std::string> storeAt(const Program& program, const std::filesystem::path& output) {
  Diagnostics diagnostics;
  storeProgram(program, output, diagnostics);
  return diagnostics.takeWarnings();
}

}  // namespace jopt::test
