package jopt.supplement;

public final class LongMethods {
  public static Long valueOf(long x) { return new Long(x); }
  public static int compareTo(Long a, Long b) { return compare(a.longValue(), b.longValue()); }
  public static byte byteValue(Long box) { return (byte) box.longValue(); }
  public static short shortValue(Long box) { return (short) box.longValue(); }
  public static int intValue(Long box) { return (int) box.longValue(); }
  public static float floatValue(Long box) { return box.longValue(); }
  public static double doubleValue(Long box) { return box.longValue(); }

  public static int hashCode(long x) { return (int) (x >> 32) ^ (int) x; }
  public static int compare(long a, long b) { return a < b ? -1 : a == b ? 0 : 1; }
  public static int compareUnsigned(long a, long b) { return compare(a ^ Long.MIN_VALUE, b ^ Long.MIN_VALUE); }
  public static int signum(long x) { return x < 0 ? -1 : x == 0 ? 0 : 1; }
  public static long min(long a, long b) { return a < b ? a : b; }
  public static long max(long a, long b) { return a > b ? a : b; }
  public static long sum(long a, long b) { return a + b; }
  public static long remainderUnsigned(long x, long y) { return x - MathMethods.multiply(divideUnsigned(x, y), y); }

  public static long divideUnsigned(long x, long y) {
    long estimate = y < 0 ? 0 : (x >>> 1) / y << 1;
    return compareUnsigned(x - MathMethods.multiply(estimate, y), y) < 0 ? estimate : estimate + 1;
  }

  public static long rotateLeft(long x, int distance) { return x << distance | x >>> -distance; }
  public static long rotateRight(long x, int distance) { return x >>> distance | x << -distance; }
  public static long lowestOneBit(long x) { return x & -x; }
  public static int numberOfTrailingZeros(long x) { return bitCount(~x & (x - 1)); }
  public static int bitCount(long x) { return IntegerMethods.bitCount(high(x)) + IntegerMethods.bitCount((int) x); }
  public static long highestOneBit(long x) { return x & Long.MIN_VALUE >>> numberOfLeadingZeros(x); }
  public static long reverse(long x) { return join(IntegerMethods.reverse((int) x), IntegerMethods.reverse(high(x))); }

  public static long reverseBytes(long x) {
    return join(IntegerMethods.reverseBytes((int) x), IntegerMethods.reverseBytes(high(x)));
  }

  public static int numberOfLeadingZeros(long x) {
    int high = high(x);
    return high != 0 ? IntegerMethods.numberOfLeadingZeros(high) : 32 + IntegerMethods.numberOfLeadingZeros((int) x);
  }

  public static String toString(long x) { return new StringBuilder().append(x).toString(); }
  public static String toBinaryString(long x) { return digits(x, 63, 1); }
  public static String toOctalString(long x) { return digits(x, 63, 3); }
  public static String toHexString(long x) { return digits(x, 60, 4); }

  /** Writes digits of `width` bits, from the one at bit `top` down, without leading zeros. */
  static String digits(long x, int top, int width) {
    StringBuilder text = new StringBuilder();
    for (int shift = top, radix = 1 << width; shift >= 0; shift -= width) {
      long rest = x >>> shift;
      if (rest != 0 || shift == 0) text.append(CharacterMethods.forDigit((int) rest & (radix - 1), radix));
    }
    return text.toString();
  }

  static long join(int high, int low) { return (long) high << 32 | low & 0xffffffffL; }
  private static int high(long x) { return (int) (x >> 32); }
}
