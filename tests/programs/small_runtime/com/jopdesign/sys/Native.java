package com.jopdesign.sys;

public class Native {
  public static native int rd(int address);
  public static native void wr(int value, int address);
  public static native int rdIntMem(int address);
  public static native void wrIntMem(int value, int address);
  public static native int getSP();
  public static native void setSP(int address);
  public static native int getVP();
  public static native int toInt(Object object);
  public static native void memCopy(int to, int from, int position);
  public static native void invoke(int structure);
  public static native void invoke(int argument, int structure);
  public static native void putStatic(int value, int address);
  public static native void putField(int object, int offset, int value);
  public static native void arrayStore(int array, int index, int value);
  public static native void int2extMem(int start, int[] to, int words);
  public static native void ext2intMem(int[] from, int start, int words);
  public static native void lock(int object);
}
