package jopt.supplement;

import com.jopdesign.sys.Native;

/** The bytecodes on doubles. They work on pairs of ints, since each operation on a long takes JOP some 30 cycles. */
public final class DoubleArithmetic {
  private static final int TOP = 1 << 31, INFINITY = 0x7ff00000, HIDDEN = 1 << 20;

  public static double negate(double x) { return Native.toDouble(Native.toLong(x) ^ Long.MIN_VALUE); }

  /** A `flip` of 1 subtracts. */
  public static double add(double first, double second, int flip) {
    int a = (int) (Native.toLong(first) >>> 32), low = (int) Native.toLong(first);
    int b = (int) (Native.toLong(second) >>> 32) ^ flip << 31, otherLow = (int) Native.toLong(second);
    int differ = a ^ b, high = a << 1 >>> 1, otherHigh = b << 1 >>> 1;
    if (high < otherHigh || high == otherHigh && low + TOP < otherLow + TOP) {
      int t = high; high = otherHigh; otherHigh = t;
      t = low; low = otherLow; otherLow = t;
      a = b;
    }
    if (high >= INFINITY)
      return (high << 12 | low) != 0 || otherHigh == high && differ < 0 ? Double.NaN : Native.toDouble(Native.makeLong(a, 0));
    int e = high >>> 20, gap = otherHigh >>> 20;
    if (e == 0) e = 1;
    if (gap == 0) gap = 1;
    // The mantissas get their top bits at bit 61.
    high = high - (e - 1 << 20) << 9 | low >>> 23;
    low <<= 9;
    otherHigh = otherHigh - (gap - 1 << 20) << 9 | otherLow >>> 23;
    otherLow <<= 9;
    gap = e - gap;
    if (gap >= 32) {
      otherLow = otherLow != 0 ? otherHigh | 1 : otherHigh;
      otherHigh = 0;
      gap = gap > 63 ? 31 : gap - 32;
    }
    if (gap != 0) {
      otherLow = otherLow >>> gap | otherHigh << -gap | (otherLow << -gap != 0 ? 1 : 0);
      otherHigh >>>= gap;
    }
    if (differ < 0) {
      otherLow = -otherLow;
      otherHigh = otherLow == 0 ? -otherHigh : ~otherHigh;
    }
    low += otherLow;
    high += low + TOP < otherLow + TOP ? otherHigh + 1 : otherHigh;
    if ((high | low) == 0) return Native.toDouble(Native.makeLong(differ < 0 ? 0 : a, 0));
    return rounded(a >>> 31 << 31, e, high, low);
  }

  public static double multiply(double first, double second) {
    int a = (int) (Native.toLong(first) >>> 32), b = (int) (Native.toLong(second) >>> 32), sign = (a ^ b) >>> 31 << 31;
    int low = (int) Native.toLong(first), otherLow = (int) Native.toLong(second);
    a = a << 1 >>> 1;
    b = b << 1 >>> 1;
    if (a < b) {
      int t = a; a = b; b = t;
      t = low; low = otherLow; otherLow = t;
    }
    if (a >= INFINITY) {
      boolean isNaN = (a << 12 | low) != 0 || (b | otherLow) == 0 || b == INFINITY && otherLow != 0;
      return isNaN ? Double.NaN : Native.toDouble(Native.makeLong(sign | INFINITY, 0));
    }
    if (a < HIDDEN || (b | otherLow) == 0) return Native.toDouble(Native.makeLong(sign, 0));
    if (b < HIDDEN) {
      long other = normalised(b, otherLow);
      b = (int) (other >>> 32);
      otherLow = (int) other;
    }
    int e = (a >> 20) + (b >> 20) - 1024;
    // With digits of 14 bits, no column of the product overflows.
    int a0 = low << 18 >>> 18, a1 = low << 4 >>> 18, a2 = a << 22 >>> 18 | low >>> 28, a3 = (a << 11 | TOP) >>> 21;
    int b0 = otherLow << 18 >>> 18, b1 = otherLow << 4 >>> 18, b2 = b << 22 >>> 18 | otherLow >>> 28, b3 = (b << 11 | TOP) >>> 21;
    a = a0 * b0;
    b = a;
    a = (a >>> 14) + a0 * b1 + a1 * b0;
    b |= a;
    a = (a >>> 14) + a0 * b2 + a1 * b1 + a2 * b0;
    low = (b | a) << 18 != 0 ? 1 : 0;
    a = (a >>> 14) + a0 * b3 + a1 * b2 + a2 * b1 + a3 * b0;
    low |= a << 18 >>> 18;
    a = (a >>> 14) + a1 * b3 + a2 * b2 + a3 * b1;
    low |= a << 18 >>> 4;
    a = (a >>> 14) + a2 * b3 + a3 * b2;
    low |= a << 28;
    a = (a >>> 4) + (a3 * b3 << 10);
    return a < 0 ? rounded(sign, e + 1, a >>> 1, a << 31 | low >>> 1 | low & 1) : rounded(sign, e, a, low);
  }

  public static double divide(double first, double second) {
    int a = (int) (Native.toLong(first) >>> 32), b = (int) (Native.toLong(second) >>> 32), sign = (a ^ b) >>> 31 << 31;
    int low = (int) Native.toLong(first), otherLow = (int) Native.toLong(second);
    a = a << 1 >>> 1;
    b = b << 1 >>> 1;
    if (b >= INFINITY) return a >= INFINITY || (b << 12 | otherLow) != 0 ? Double.NaN : Native.toDouble(Native.makeLong(sign, 0));
    if (a >= INFINITY || (b | otherLow) == 0)
      return a >= INFINITY && (a << 12 | low) != 0 || (a | low) == 0 ? Double.NaN : Native.toDouble(Native.makeLong(sign | INFINITY, 0));
    if ((a | low) == 0) return Native.toDouble(Native.makeLong(sign, 0));
    long whole = normalised(a, low);
    a = (int) (whole >>> 32);
    low = (int) whole;
    whole = normalised(b, otherLow);
    b = (int) (whole >>> 32);
    otherLow = (int) whole;
    int e = (a >> 20) - (b >> 20) + 1022, quotient = 0, firstDigits = 0;
    // The low parts have 31 bits, so that their sign is the borrow.
    a = (a << 11 | TOP) >>> 10 | low >>> 31;
    b = (b << 11 | TOP) >>> 10 | otherLow >>> 31;
    low = low << 1 >>> 1;
    otherLow = otherLow << 1 >>> 1;
    for (int half = 0; half < 2; half++) {
      firstDigits = quotient;
      quotient = 0;
      for (int i = 0; i < 28; i++) {
        int lower = low - otherLow, upper = a - b + (lower >> 31);
        quotient <<= 1;
        if (upper >= 0) { a = upper; low = lower; quotient++; }
        a = a << 1 | low << 1 >>> 31;
        low = low << 2 >>> 1;
      }
    }
    return rounded(sign, e, firstDigits << 3 | quotient >>> 25, quotient << 7 | ((a | low) != 0 ? 1 : 0));
  }

  public static double remainder(double first, double second) {
    int a = (int) (Native.toLong(first) >>> 32), sign = a >>> 31 << 31, b = (int) (Native.toLong(second) >>> 32) << 1 >>> 1;
    int low = (int) Native.toLong(first), otherLow = (int) Native.toLong(second);
    a -= sign;
    if (a >= INFINITY || b >= INFINITY && (b << 12 | otherLow) != 0 || (b | otherLow) == 0) return Double.NaN;
    if (a < b || a == b && low + TOP < otherLow + TOP) return first;
    long whole = normalised(a, low);
    a = (int) (whole >>> 32);
    low = (int) whole;
    whole = normalised(b, otherLow);
    b = (int) (whole >>> 32);
    otherLow = (int) whole;
    int e = b >> 20, gap = (a >> 20) - e;
    a = (a << 11 | TOP) >>> 10 | low >>> 31;
    b = (b << 11 | TOP) >>> 10 | otherLow >>> 31;
    low = low << 1 >>> 1;
    otherLow = otherLow << 1 >>> 1;
    for (gap = gap > 2097 ? 2097 : gap; gap >= 0; gap--) {
      int lower = low - otherLow, upper = a - b + (lower >> 31);
      if (upper >= 0) { a = upper; low = lower; }
      a = a << 1 | low << 1 >>> 31;
      low = low << 2 >>> 1;
    }
    return (a | low) == 0 ? Native.toDouble(Native.makeLong(sign, 0)) : rounded(sign, e + 7, a, low << 1);
  }

  /** As dcmpl if `unordered` is -1, and as dcmpg if it is 1. */
  public static int compare(double first, double second, int unordered) {
    int a = (int) (Native.toLong(first) >>> 32), low = (int) Native.toLong(first), x = a << 1 >>> 1;
    int b = (int) (Native.toLong(second) >>> 32), otherLow = (int) Native.toLong(second), y = b << 1 >>> 1;
    if (x >= INFINITY && (x << 12 | low) != 0 || y >= INFINITY && (y << 12 | otherLow) != 0) return unordered;
    if ((a ^ b) < 0) return (x | y | low | otherLow) == 0 ? 0 : a >> 31 | 1;
    if (x == y && low == otherLow) return 0;
    return ((x != y ? x < y : low + TOP < otherLow + TOP) ? ~a : a) >> 31 | 1;
  }

  public static int toInt(double x) {
    int a = (int) (Native.toLong(x) >>> 32), low = (int) Native.toLong(x), shift = 1054 - (a << 1 >>> 21);
    if (shift > 31) return 0;
    if (shift <= 0) return a << 1 >>> 1 >= INFINITY && (a << 12 | low) != 0 ? 0 : a >> 31 ^ ~TOP;
    int m = (a << 11 | TOP | low >>> 21) >>> shift;
    return a < 0 ? -m : m;
  }

  public static long toLong(double x) {
    long bits = Native.toLong(x);
    int a = (int) (bits >>> 32), shift = 1086 - (a << 1 >>> 21);
    if (shift > 63 || a << 1 >>> 1 >= INFINITY && (a << 12 | (int) bits) != 0) return 0;
    if (shift <= 0) return a < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    bits = (bits << 11 | Long.MIN_VALUE) >>> shift;
    return a < 0 ? -bits : bits;
  }

  public static long floatToLong(float x) { return toLong(fromFloat(x)); }

  public static float toFloat(double x) {
    int a = (int) (Native.toLong(x) >>> 32), low = (int) Native.toLong(x), e = a << 1 >>> 21;
    if (e == 2047 && (a << 12 | low) != 0) return Float.NaN;
    return FloatArithmetic.rounded(a >>> 31 << 31, e - 897, (a << 11 | TOP) >>> 1 | low >>> 22 | (low << 10 != 0 ? 1 : 0));
  }

  public static double fromFloat(float x) {
    int a = Native.toInt(x), m = a << 1 >>> 1, high = 0;
    if (m >>> 23 == 255) {
      high = INFINITY | m >>> 3;
    } else if (m != 0) {
      m = FloatArithmetic.normalised(m);
      high = (m >> 3) + (896 << 20);
    }
    return Native.toDouble(Native.makeLong(a >>> 31 << 31 | high, m << 29));
  }

  public static double fromInt(int x) {
    return x == 0 ? 0 : rounded(x >>> 31 << 31, 1084, 0, x < 0 ? -x : x);
  }

  public static double fromLong(long x) {
    int sign = (int) (x >>> 32) >>> 31 << 31;
    if (sign != 0) x = -x;
    int high = (int) (x >>> 32);
    return high < 0 ? -0x1p63 : (high | (int) x) == 0 ? 0 : rounded(sign, 1084, high, (int) x);
  }

  /** A magnitude that is not zero, with the exponent of a subnormal one taken below 1. */
  private static long normalised(int high, int low) {
    if (high >= HIDDEN) return Native.makeLong(high, low);
    int shift = IntegerArithmetic.leadingZeros(high, low) - 11;
    return (Native.makeLong(high, low) << shift) - Native.makeLong(shift << 20, 0);
  }

  /**
   * The mantissa is above zero, and its bit 0 stands for all below it. If its top bit is bit 62, `e` is the exponent's field less
   * one: that bit adds it back.
   */
  private static double rounded(int sign, int e, int high, int low) {
    if (high == 0) { high = low >>> 1; low <<= 31; e -= 31; }
    if (high >>> 15 == 0) { high = high << 16 | low >>> 16; low <<= 16; e -= 16; }
    if (high >>> 23 == 0) { high = high << 8 | low >>> 24; low <<= 8; e -= 8; }
    if (high >>> 27 == 0) { high = high << 4 | low >>> 28; low <<= 4; e -= 4; }
    if (high >>> 29 == 0) { high = high << 2 | low >>> 30; low <<= 2; e -= 2; }
    if (high >>> 30 == 0) { high = high << 1 | low >>> 31; low <<= 1; e--; }
    if (e >= 2046) return Native.toDouble(Native.makeLong(sign | INFINITY, 0));
    if (e < 0) {
      if (e <= -32) {
        low = low != 0 ? high | 1 : high;
        high = 0;
        e = e < -63 ? -31 : e + 32;
      }
      if (e != 0) {
        low = low >>> -e | high << e | (low << e != 0 ? 1 : 0);
        high >>>= -e;
      }
      e = 0;
    }
    int bottom = high << 22 | low >>> 10;
    high = sign + (e << 20) + (high >>> 10);
    if ((low & 1023) + (bottom & 1) > 512 && ++bottom == 0) high++;
    return Native.toDouble(Native.makeLong(high, bottom));
  }
}
