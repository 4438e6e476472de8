package jopt.supplement;

public final class ShortMethods {
  public static Short valueOf(short x) { return new Short(x); }
  public static int compareTo(Short a, Short b) { return compare(a.shortValue(), b.shortValue()); }
  public static byte byteValue(Short box) { return (byte) box.shortValue(); }
  public static int intValue(Short box) { return box.shortValue(); }
  public static long longValue(Short box) { return box.shortValue(); }
  public static float floatValue(Short box) { return box.shortValue(); }
  public static double doubleValue(Short box) { return box.shortValue(); }

  public static int compare(short a, short b) { return a - b; }
  public static int compareUnsigned(short a, short b) { return (a & 0xffff) - (b & 0xffff); }
  public static int hashCode(short x) { return x; }
  public static String toString(short x) { return IntegerMethods.toString(x); }
  public static int toUnsignedInt(short x) { return x & 0xffff; }
  public static long toUnsignedLong(short x) { return x & 0xffff; }
  public static short reverseBytes(short x) { return (short) (x << 8 | x >> 8 & 0xff); }
}
