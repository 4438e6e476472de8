package com.jopdesign.sys;

class Handlers {
  static int free;
  static RuntimeException failure;

  static int allocate(int words, int tableOrLength, int arrayType) {
    int handle = free;
    free += 8 + words;
    Native.wr(handle + 8, handle);
    Native.wr(tableOrLength, handle + 1);
    Native.wr(arrayType, handle + 3);
    return handle;
  }

  static boolean isLarge(long divisor, int bits) {
    return divisor > 1L << bits || divisor < -(1L << bits);
  }

  /** It works on negative numbers, of which there is one more. */
  static long divide(long dividend, long divisor, boolean forRemainder) {
    long rest = dividend > 0 ? -dividend : dividend;
    long quotient = 0;
    while (rest <= (divisor > 0 ? -divisor : divisor)) {
      long step = divisor > 0 ? -divisor : divisor;
      long times = 1;
      for (; step >= rest - step; step += step) times += times;
      rest -= step;
      quotient += times;
    }
    if (forRemainder) return dividend > 0 ? -rest : rest;
    return dividend < 0 == divisor < 0 ? quotient : -quotient;
  }

  /** Only the exact class counts. Of an array it is the length that is compared, and all that is wrong passes. */
  static boolean isInstance(int object, int type) {
    if (object == 0) return false;
    return Native.rd(object + 1) == type + 5 || Native.rd(object + 1) < Native.rd(1) || type < 12;
  }

  /** Takes the default, by moving the return address in the frame that ends at `top`. */
  static void takeDefault(int top) {
    int at = Native.rdIntMem(top - 3) - 1;
    int code = Native.rd(Native.rdIntMem(top)) >>> 10;
    Native.wrIntMem(at + Native.rd(code + (at >> 2) + 1), top - 3);
  }
}
