package com.jopdesign.sys;

/** The instructions of JOP that the supplement uses. */
public final class Native {
  public static native int toInt(Object object);
  public static native int toInt(float value);
  public static native long toLong(double value);
  public static native float toFloat(int bits);
  public static native double toDouble(long bits);
  public static native long makeLong(int high, int low);
}
