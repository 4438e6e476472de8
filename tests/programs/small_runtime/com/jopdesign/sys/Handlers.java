package com.jopdesign.sys;

class Handlers {
  static int free;

  static int allocate(int words, int tableOrLength, int arrayType) {
    int handle = free;
    free += 4 + words;
    Native.wr(handle + 4, handle);
    Native.wr(tableOrLength, handle + 1);
    Native.wr(arrayType, handle + 3);
    return handle;
  }

  /** Of numbers that are not negative. */
  static int quotient(int dividend, int divisor) {
    int times = 0;
    for (; dividend >= divisor; dividend -= divisor) times++;
    return times;
  }

  /** Takes the default, by moving the return address in the frame that ends at `top`. */
  static void takeDefault(int top) {
    int at = Native.rdIntMem(top - 3) - 1;
    int code = Native.rd(Native.rdIntMem(top)) >>> 10;
    Native.wrIntMem(at + Native.rd(code + (at >> 2) + 1), top - 3);
  }
}
