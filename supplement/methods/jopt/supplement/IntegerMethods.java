package jopt.supplement;

public final class IntegerMethods {
  public static Integer valueOf(int x) { return new Integer(x); }
  public static int compareTo(Integer a, Integer b) { return compare(a.intValue(), b.intValue()); }

  public static int hashCode(int x) { return x; }
  public static long toUnsignedLong(int x) { return x & 0xffffffffL; }
  public static int compare(int a, int b) { return a < b ? -1 : a == b ? 0 : 1; }
  public static int compareUnsigned(int a, int b) { return compare(a ^ Integer.MIN_VALUE, b ^ Integer.MIN_VALUE); }
  public static int signum(int x) { return x < 0 ? -1 : x == 0 ? 0 : 1; }
  public static int min(int a, int b) { return a < b ? a : b; }
  public static int max(int a, int b) { return a > b ? a : b; }
  public static int sum(int a, int b) { return a + b; }
  public static int remainderUnsigned(int x, int y) { return x - divideUnsigned(x, y) * y; }

  public static int divideUnsigned(int x, int y) {
    int estimate = y < 0 ? 0 : (x >>> 1) / y << 1;
    return compareUnsigned(x - estimate * y, y) < 0 ? estimate : estimate + 1;
  }

  public static int rotateLeft(int x, int distance) { return x << distance | x >>> -distance; }
  public static int rotateRight(int x, int distance) { return x >>> distance | x << -distance; }
  public static int lowestOneBit(int x) { return x & -x; }
  public static int numberOfTrailingZeros(int x) { return bitCount(~x & (x - 1)); }
  public static int numberOfLeadingZeros(int x) { return bitCount(~smear(x)); }
  public static int highestOneBit(int x) { return x & ~(smear(x) >>> 1); }
  public static int reverseBytes(int x) { return x << 24 | (x & 0xff00) << 8 | x >> 8 & 0xff00 | x >>> 24; }

  public static int reverse(int x) {
    x = x << 4 & 0xf0f0f0f0 | x >>> 4 & 0x0f0f0f0f;
    x = x << 2 & 0xcccccccc | x >>> 2 & 0x33333333;
    return reverseBytes(x << 1 & 0xaaaaaaaa | x >>> 1 & 0x55555555);
  }

  public static int bitCount(int x) {
    int pairs = x - (x >>> 1 & 0x55555555);
    int nibbles = (pairs & 0x33333333) + (pairs >>> 2 & 0x33333333);
    return ((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f) * 0x01010101 >>> 24;
  }

  /** Sets all bits below the highest one. */
  private static int smear(int x) {
    x |= x >>> 1;
    x |= x >>> 2;
    x |= x >>> 4;
    x |= x >>> 8;
    return x | x >>> 16;
  }

  public static String toString(int x) { return new StringBuilder().append(x).toString(); }
  public static String toBinaryString(int x) { return LongMethods.digits(toUnsignedLong(x), 31, 1); }
  public static String toOctalString(int x) { return LongMethods.digits(toUnsignedLong(x), 30, 3); }
  public static String toHexString(int x) { return LongMethods.digits(toUnsignedLong(x), 28, 4); }

  public static int parseInt(String text) { return parseInt(text, 10); }

  /** Knows the digits of ASCII only. */
  public static int parseInt(String text, int radix) {
    int length = text == null ? 0 : text.length();
    if (length == 0 || radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) throw new NumberFormatException();
    char sign = text.charAt(0);
    long magnitude = 0, limit = sign == '-' ? 1L << 31 : Integer.MAX_VALUE;
    for (int i = length > 1 && (sign == '-' || sign == '+') ? 1 : 0; i < length; i++) {
      int c = text.charAt(i), letter = c | 0x20;
      int digit = c >= '0' && c <= '9' ? c - '0' : letter >= 'a' ? letter - 'a' + 10 : radix;
      magnitude = MathMethods.multiply(magnitude, radix) + digit;
      if (digit >= radix || magnitude > limit) throw new NumberFormatException();
    }
    return sign == '-' ? -(int) magnitude : (int) magnitude;
  }
}
