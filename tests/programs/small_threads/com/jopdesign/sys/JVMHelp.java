package com.jopdesign.sys;

public class JVMHelp {
  static Runnable[] handlers = new Runnable[3];

  static void interrupt() {
    handlers[Native.rd(-126)].run();
    Native.wr(1, -128);
  }

  static void nullPoint() {}

  static void arrayBound() {}

  static void except() {
    while (true) {}
  }

  public static void addInterruptHandler(int number, Runnable handler) { handlers[number] = handler; }

  public static void send(String text) {
    for (int i = 0; i < text.length(); i++) Native.wr(text.charAt(i), -111);
  }
}
