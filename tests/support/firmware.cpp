#include "tests/support/firmware.h"

#include <map>
#include <string>

namespace jopt::test {

const Target& shippedTarget(std::string_view name) {
  static std::map<std::string, Target> loaded;
  const std::string key(name);
  if (!loaded.contains(key)) loaded.emplace(key, Target::load(key));
  return loaded.at(key);
}

JavaSources withRuntimeNames(JavaSources sources) {
  sources["com/jopdesign/io/HardwareObject.java"] =
      "package com.jopdesign.io; public class HardwareObject {}";
  sources["com/jopdesign/sys/Native.java"] = R"(package com.jopdesign.sys;
    public class Native {
      public static native int rd(int address);
      public static native void wr(int value, int address);
      public static native int toInt(Object object);
      public static native Object toObject(int address);
      public static native int[] toIntArray(int address);
      public static native int condMove(int first, int second, boolean takeFirst);
    })";
  sources["com/jopdesign/sys/JVM.java"] = R"(package com.jopdesign.sys;
    class JVM {
      static int divisions;
      static int f_idiv(int a, int b) { Native.wr(++divisions, a); return b; }
      static int f_fadd(int a, int b) { return Floats.sum(a, b); }
      static int f_fmul(int a, int b) { return Floats.product(a, b); }
      static void f_nop() {}
    }
    class Floats {
      static int sum(int a, int b) { return a + b; }
      static int product(int a, int b) { return a * b; }
    })";
  sources["com/jopdesign/sys/JVMHelp.java"] = R"(package com.jopdesign.sys;
    public class JVMHelp {
      static Runnable handler;
      static void interrupt() { handler.run(); }
      static void except() { JVM.f_nop(); }
      public static void addInterruptHandler(int number, Runnable logic) { handler = logic; }
      public static int[] makeHWArray(int length, int address, int index, int pool) {
        return Native.toIntArray(address);
      }
    })";
  return sources;
}

}  // namespace jopt::test
