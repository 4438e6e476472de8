package jopt.supplement;

public final class ByteMethods {
  public static Byte valueOf(byte x) { return new Byte(x); }
  public static int compareTo(Byte a, Byte b) { return compare(a.byteValue(), b.byteValue()); }
  public static short shortValue(Byte box) { return box.byteValue(); }
  public static int intValue(Byte box) { return box.byteValue(); }
  public static long longValue(Byte box) { return box.byteValue(); }
  public static float floatValue(Byte box) { return box.byteValue(); }
  public static double doubleValue(Byte box) { return box.byteValue(); }

  public static int compare(byte a, byte b) { return a - b; }
  public static int compareUnsigned(byte a, byte b) { return (a & 0xff) - (b & 0xff); }
  public static int hashCode(byte x) { return x; }
  public static String toString(byte x) { return IntegerMethods.toString(x); }
  public static int toUnsignedInt(byte x) { return x & 0xff; }
  public static long toUnsignedLong(byte x) { return x & 0xff; }
}
