package com.jopdesign.sys;

import joprt.RtThread;

/** The threads form a list by urgency, which the main thread ends. */
public class RtThreadImpl {
  static RtThreadImpl first, running;
  static int startPool, startMethod;

  final RtThread thread;
  final int urgency, period;
  final int[] stack = new int[192];
  RtThreadImpl lower;
  int top, release;
  boolean isFired;
  public boolean isEvent;

  public RtThreadImpl(RtThread thread, int priority, int period, int offset) {
    this.thread = thread;
    this.period = period;
    urgency = period == 0 ? priority : priority + 12;
    release = offset;
    RtThreadImpl above = null;
    for (lower = first; lower != null && lower.urgency >= urgency; lower = lower.lower) above = lower;
    if (above == null) first = this; else above.lower = this;
  }

  public static void startMission() {
    startThread();
    running = new RtThreadImpl(null, -1000, 0, 0);
    int start = Native.rd(-127) + 1000;
    for (RtThreadImpl each = first; each != null; each = each.lower) {
      // A frame without locals, and the link of a call that returns to its first instruction.
      int[] link = {68, 0, 64, startPool, startMethod};
      for (int i = 0; i < 5; i++) each.stack[5 + i] = link[i];
      each.top = 73;
      each.release += start;
    }
    JVMHelp.addInterruptHandler(0, new Scheduler());
    Native.wr(start, -127);
    Native.wr(-1, -120);
    Native.wr(1, -128);
  }

  static void noteCaller() {
    startMethod = Native.rdIntMem(Native.getSP());
    startPool = Native.rdIntMem(Native.getSP() - 1);
  }

  static void startThread() {
    if (running == null) noteCaller(); else running.thread.run();
  }

  /** The interrupt comes only after the next bytecode. */
  static void callScheduler() {
    Native.wr(0, -126);
    Native.rd(-128);
    Native.wr(1, -128);
  }

  public boolean waitForNextPeriod() {
    Native.wr(0, -128);
    int now = Native.rd(-127);
    release += period;
    boolean isInTime = release - now >= 0;
    if (!isInTime) release = now;
    if (isInTime) Native.wr(0, -126);
    Native.rd(-128);
    Native.wr(1, -128);
    return isInTime;
  }

  public void fire() {
    isFired = true;
    callScheduler();
  }

  public void blockEvent() {
    isFired = false;
    callScheduler();
  }
}
