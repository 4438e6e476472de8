#include "tests/support/small_runtime.h"

#include <fmt/core.h>

#include <map>
#include <string_view>

#include "targets/description/machine_opcode.h"

namespace jopt::test {
namespace {

std::string handlerClassSource() {
  const std::map<std::string_view, std::string_view> handlers{
      {"new", "int f_new(int type) { return Handlers.allocate(Native.rd(type), type + 5, 0); }"},
      {"newarray",
       "int f_newarray(int length, int type) { return Handlers.allocate(2 * length, length, type); }"},
      {"anewarray", "int f_anewarray(int length, int type) { return Handlers.allocate(length, length, 1); }"},
      {"aastore",
       "void f_aastore(int array, int index, int value) { Native.arrayStore(array, index, value); }"},
      {"putstatic_ref", "void f_putstatic_ref(int value, int address) { Native.putStatic(value, address); }"},
      {"putfield_ref",
       "void f_putfield_ref(int to, int value, int offset) { Native.putField(to, offset, value); }"},
      {"idiv",
       "int f_idiv(int a, int b) { return a == 1 << 31 && Handlers.isLarge(b, 30) ? 0 : (int) "
       "Handlers.divide(a, b, false); }"},
      {"irem",
       "int f_irem(int a, int b) { return a == 1 << 31 && Handlers.isLarge(b, 30) ? a : (int) "
       "Handlers.divide(a, b, true); }"},
      {"lrem",
       "long f_lrem(long a, long b) { return a == 1L << 63 && Handlers.isLarge(b, 62) ? a : "
       "Handlers.divide(a, b, true); }"},
      {"i2b", "int f_i2b(int a) { return a << 24 >> 24; }"},
      {"i2s", "int f_i2s(int a) { return a << 16 >> 16; }"},
      {"instanceof",
       "int f_instanceof(int object, int type) { return Handlers.isInstance(object, type) ? 1 : 0; }"},
      {"checkcast",
       "int f_checkcast(int object, int type) { if (!Handlers.isInstance(object, type)) throw "
       "Handlers.failure; return object; }"},
      {"lookupswitch", "void f_lookupswitch(int key) { Handlers.takeDefault(Native.getSP()); }"}};
  std::string source = "package com.jopdesign.sys; class JVM {\n";
  for (unsigned opcode = 0; opcode < 256; ++opcode) {
    const std::string_view name = machineOpcodeName(opcode);
    source += handlers.contains(name)
                  ? fmt::format("static {}\n", handlers.at(name))
                  : fmt::format("static void f_{}() {{}}\n", name.empty() ? std::to_string(opcode) : name);
  }
  return source + "}";
}

}  // namespace

CompiledJava compileWithSmallRuntime(JavaSources sources) {
  sources.merge(sourcesIn("tests/programs/small_runtime"));
  sources.try_emplace("com/jopdesign/sys/JVM.java", handlerClassSource());
  return compileJava(sources);
}

JavaSources smallRuntimeWhoseFaults(const std::string& statements) {
  JavaSources sources = sourcesIn("tests/programs/small_runtime");
  std::string& help = sources.at("com/jopdesign/sys/JVMHelp.java");
  const std::string halt = "send(\"fault\\n\");\n    while (true) {}";
  help.replace(help.find(halt), halt.size(), statements);
  return sources;
}

CompiledJava compileWithThreads(JavaSources sources) {
  sources.merge(sourcesIn("tests/programs/small_threads"));
  return compileWithSmallRuntime(std::move(sources));
}

const CompiledJava& smallRuntime() {
  static const CompiledJava compiled = compileWithSmallRuntime({{"t/Ticks.java", R"(package t;
      import com.jopdesign.sys.*;
      public class Ticks implements Runnable {
        static int ticks;
        public void run() { ticks++; Native.wr(Native.rd(-127) + 20, -127); }
        static void work() { for (int i = 0; i < 1000; i++) {} }
        public static void main(String[] arguments) {
          JVMHelp.onTimer = new Ticks();
          Native.wr(1, -120);
          Native.wr(1, -128);
          Native.wr(0, -126);
          work();
          System.out.println("ticks " + ticks);
        }
      })"}});
  return compiled;
}

}  // namespace jopt::test
