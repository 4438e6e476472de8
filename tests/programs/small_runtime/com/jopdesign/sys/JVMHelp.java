package com.jopdesign.sys;

public class JVMHelp {
  public static Runnable onTimer;
  static NullPointerException nullPointer;

  static int allocatedByInterrupts;

  /** It has a heap of its own, since it may come in the middle of an allocation. */
  static void interrupt() {
    int free = Handlers.free;
    Handlers.free = (1 << 17) + allocatedByInterrupts;
    onTimer.run();
    allocatedByInterrupts = Handlers.free - (1 << 17);
    Handlers.free = free;
    Native.wr(1, -128);
  }

  static void nullPoint() {}

  static void arrayBound() {}

  static void except() {
    send("fault\n");
    while (true) {}
  }

  public static void send(String text) {
    for (int i = 0; i < text.length(); i++) Native.wr(text.charAt(i), -111);
  }
}
