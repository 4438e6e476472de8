package com.jopdesign.sys;

/** It keeps its state in statics, since it replaces the stack that its frame is on. */
class Scheduler implements Runnable {
  static int now, wait, top;

  public void run() {
    top = Native.getSP();
    RtThreadImpl.running.top = top;
    Native.int2extMem(64, RtThreadImpl.running.stack, top - 63);
    now = Native.rd(-127);
    wait = 1000000;
    RtThreadImpl each = RtThreadImpl.first;
    for (; each.isEvent ? !each.isFired : each.period != 0 && each.release - now >= 200; each = each.lower) {
      if (!each.isEvent && each.release - now < wait) wait = each.release - now;
    }
    RtThreadImpl.running = each;
    Native.wr(now + wait, -127);
    top = each.top;
    Native.setSP(top + 10);
    Native.ext2intMem(RtThreadImpl.running.stack, 64, top - 63);
    Native.setSP(top);
    Native.wr(1, -128);
  }
}
