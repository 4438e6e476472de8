package com.jopdesign.sys;

public class JVMHelp {
  public static Runnable onTimer;
  static NullPointerException nullPointer;

  static void interrupt() {
    onTimer.run();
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
