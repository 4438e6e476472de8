package jopt.supplement;

import com.jopdesign.sys.Native;

/** The bytecodes on floats, in ints only, since those are all that JOP is quick at. Each is written for its worst case. */
public final class FloatArithmetic {
  private static final int TOP = 1 << 31, INFINITY = 0x7f800000, NAN = 0x7fc00000;

  public static float negate(float x) { return Native.toFloat(Native.toInt(x) ^ TOP); }

  /** A `flip` of 1 subtracts. */
  public static float add(float first, float second, int flip) {
    int a = Native.toInt(first), b = Native.toInt(second) ^ flip << 31;
    int differ = a ^ b, x = a << 1 >>> 1, y = b << 1 >>> 1;
    if (x < y) { int t = x; x = y; y = t; a = b; }
    int e = x >>> 23, gap = y >>> 23;
    if (e == 255) return Native.toFloat(x << 9 != 0 || x == y && differ < 0 ? NAN : a);
    if (gap == 0) {
      if (e == 0) return Native.toFloat(differ >= 0 ? a + y : x == y ? 0 : a - y);
      gap = e - 1;
      y <<= 6;
    } else {
      gap = e - gap;
      y = (y << 8 | TOP) >>> 2;
    }
    if (gap > 25) return Native.toFloat(a);
    x = (x << 8 | TOP) >>> 2;
    int t = y >>> gap;
    if (t << gap != y) t |= 1;
    if (differ >= 0) {
      x += t;
      if (x >>> 30 == 0) { x <<= 1; e--; }
      else if (e == 254) return Native.toFloat(a >>> 31 << 31 | INFINITY);
    } else {
      x -= t;
      if (x == 0) return 0;
      if (x >>> 15 == 0) { x <<= 16; e -= 16; }
      if (x >>> 23 == 0) { x <<= 8; e -= 8; }
      if (x >>> 27 == 0) { x <<= 4; e -= 4; }
      if (x >>> 29 == 0) { x <<= 2; e -= 2; }
      if (x >>> 30 == 0) { x <<= 1; e--; }
      if (e < 0) { x >>>= -e; e = 0; }
    }
    return Native.toFloat((a >>> 31 << 31) + (e << 23) + (x + 63 + (x >>> 7 & 1) >>> 7));
  }

  public static float multiply(float first, float second) {
    int a = Native.toInt(first), b = Native.toInt(second), sign = (a ^ b) >>> 31 << 31;
    a = a << 1 >>> 1;
    b = b << 1 >>> 1;
    if (a < b) { int t = a; a = b; b = t; } // Now only a can be special, and only b subnormal.
    int e = a >>> 23, other = b >>> 23;
    if (e == 255) return Native.toFloat(a << 9 != 0 || b == 0 ? NAN : sign | INFINITY);
    if (e == 0 || b == 0) return Native.toFloat(sign);
    b <<= 8;
    if (other == 0) {
      e++;
      if (b >>> 16 == 0) { b <<= 16; e -= 16; }
      if (b >>> 24 == 0) { b <<= 8; e -= 8; }
      if (b >>> 28 == 0) { b <<= 4; e -= 4; }
      if (b >>> 30 == 0) { b <<= 2; e -= 2; }
      if (b >= 0) { b <<= 1; e--; }
    } else {
      b |= TOP;
      e += other;
    }
    int high = (a << 8 | TOP) >>> 16;
    int low = (a & 255) * (b >>> 8);
    int middle = high * (b >>> 8 & 255) + (low >>> 8);
    int m = high * (b >>> 16) + (middle >>> 8);
    if ((low | middle) << 24 != 0) m |= 1;
    e -= 128;
    if (m < 0) { m = m >>> 1 | m & 1; e++; }
    return rounded(sign, e, m);
  }

  public static float divide(float first, float second) {
    int a = Native.toInt(first), b = Native.toInt(second), sign = (a ^ b) >>> 31 << 31;
    a = a << 1 >>> 1;
    b = b << 1 >>> 1;
    if (a >= INFINITY) return Native.toFloat(a > INFINITY || b >= INFINITY ? NAN : sign | INFINITY);
    if (b >= INFINITY) return Native.toFloat(b > INFINITY ? NAN : sign);
    if (b == 0) return Native.toFloat(a == 0 ? NAN : sign | INFINITY);
    if (a == 0) return Native.toFloat(sign);
    a = normalised(a);
    b = normalised(b);
    int e = (a >> 23) - (b >> 23) + 126, m = 0;
    a = (a << 8 | TOP) >>> 8;
    b = (b << 8 | TOP) >>> 8;
    if (a < b) { a <<= 1; e--; }
    for (int i = 0; i < 25; i++) {
      m <<= 1;
      if (a >= b) { a -= b; m++; }
      a <<= 1;
    }
    return rounded(sign, e, m << 6 | -a >>> 31);
  }

  public static float remainder(float first, float second) {
    int a = Native.toInt(first), sign = a >>> 31 << 31, b = Native.toInt(second) << 1 >>> 1;
    a -= sign;
    if (a >= INFINITY || b > INFINITY || b == 0) return Float.NaN;
    if (a < b) return first;
    a = normalised(a);
    b = normalised(b);
    int e = b >> 23, gap = (a >> 23) - e;
    a = (a << 8 | TOP) >>> 8;
    b = (b << 8 | TOP) >>> 8;
    if (a >= b) a -= b;
    for (gap = gap > 276 ? 276 : gap; gap > 0; gap--) {
      a <<= 1;
      if (a >= b) a -= b;
    }
    if (a == 0) return Native.toFloat(sign);
    a = normalised(a);
    return rounded(sign, e + (a >> 23) - 2, (a << 8 | TOP) >>> 1);
  }

  /** As fcmpl if `unordered` is -1, and as fcmpg if it is 1. */
  public static int compare(float first, float second, int unordered) {
    int a = Native.toInt(first), b = Native.toInt(second), x = a << 1 >>> 1, y = b << 1 >>> 1;
    if ((INFINITY - x | INFINITY - y) < 0) return unordered;
    if (a < 0) x = -x;
    if (b < 0) y = -y;
    return x < y ? -1 : x > y ? 1 : 0;
  }

  public static int toInt(float x) {
    int a = Native.toInt(x), shift = 158 - (a << 1 >>> 24);
    if (shift > 31) return 0;
    if (shift <= 0) return a << 1 >>> 1 > INFINITY ? 0 : a >> 31 ^ ~TOP;
    int m = (a << 8 | TOP) >>> shift;
    return a < 0 ? -m : m;
  }

  public static float fromInt(int m) {
    if (m == 0) return 0;
    int e = 157;
    if (m < 0) { m = -m; e = 157 + 256; }
    if (m >>> 16 == 0) { m <<= 16; e -= 16; }
    if (m >>> 24 == 0) { m <<= 8; e -= 8; }
    if (m >>> 28 == 0) { m <<= 4; e -= 4; }
    if (m >>> 30 == 0) { m <<= 2; e -= 2; }
    if (m >= 0) { m <<= 1; e--; }
    return Native.toFloat((e << 23) + (m >>> 8) + ((m & 255) + 127 + (m >>> 8 & 1) >>> 8));
  }

  public static float fromLong(long x) {
    if (x == (int) x) return fromInt((int) x);
    int sign = (int) (x >>> 32) >>> 31 << 31;
    if (sign != 0) x = -x;
    int zeros = IntegerArithmetic.leadingZeros((int) (x >>> 32), (int) x);
    x <<= zeros;
    int high = (int) (x >>> 32);
    return rounded(sign, 189 - zeros, high >>> 1 | ((high & 1 | (int) x) != 0 ? 1 : 0));
  }

  /** A magnitude that is not zero, with the exponent of a subnormal one taken below 1. */
  static int normalised(int magnitude) {
    if (magnitude >>> 23 != 0) return magnitude;
    int e = 0;
    if (magnitude >>> 8 == 0) { magnitude <<= 16; e = -16; }
    if (magnitude >>> 16 == 0) { magnitude <<= 8; e -= 8; }
    if (magnitude >>> 20 == 0) { magnitude <<= 4; e -= 4; }
    if (magnitude >>> 22 == 0) { magnitude <<= 2; e -= 2; }
    if (magnitude >>> 23 == 0) { magnitude <<= 1; e--; }
    return (e << 23) + magnitude;
  }

  /** The top bit of `m` is bit 30, and bit 0 stands for all below it. `e` is the exponent's field less one: that top bit adds it back. */
  static float rounded(int sign, int e, int m) {
    if (e < 0) {
      if (e < -31) return Native.toFloat(sign);
      m = m << e != 0 ? m >>> -e | 1 : m >>> -e;
      e = 0;
    } else if (e >= 254) {
      return Native.toFloat(sign | INFINITY);
    }
    return Native.toFloat(sign + (e << 23) + (m + 63 + (m >>> 7 & 1) >>> 7));
  }
}
