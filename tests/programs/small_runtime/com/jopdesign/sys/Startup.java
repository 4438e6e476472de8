package com.jopdesign.sys;

public class Startup {
  static Runnable forOtherCores;

  public static void setRunnable(Runnable body, int core) { forOtherCores = body; }

  static void boot() {
    if (Native.rd(-122) != 0) {
      forOtherCores.run();
      while (true) {}
    }
    Handlers.free = Native.rd(0);
    int pointers = Native.rd(1);
    for (int i = 1; i <= Native.rd(pointers + 6); i++) {
      int initialiser = Native.rd(pointers + 6 + i);
      if ((Native.rd(initialiser) & 1023) >= 256) JVMHelp.send("too long\n");
      Native.invoke(initialiser);
    }
    Native.invoke(0, Native.rd(pointers + 3));
    Native.lock(0);
    JVMHelp.send("JVM exit!\r\n");
    while (true) {}
  }
}
