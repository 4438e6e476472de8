package jopt.supplement;

public final class MathMethods {
  private static final long FRACTION = (1L << 52) - 1;

  public static int abs(int x) { return x < 0 ? -x : x; }
  public static long abs(long x) { return x < 0 ? -x : x; }
  public static float abs(float x) { return copySign(x, 0f); }
  public static double abs(double x) { return copySign(x, 0d); }

  public static int min(int a, int b) { return a < b ? a : b; }
  public static long min(long a, long b) { return a < b ? a : b; }
  public static float min(float a, float b) { return FloatMethods.min(a, b); }
  public static double min(double a, double b) { return DoubleMethods.min(a, b); }

  public static int max(int a, int b) { return a > b ? a : b; }
  public static long max(long a, long b) { return a > b ? a : b; }
  public static float max(float a, float b) { return FloatMethods.max(a, b); }
  public static double max(double a, double b) { return DoubleMethods.max(a, b); }

  public static int clamp(long x, int min, int max) { return (int) clamp(x, (long) min, (long) max); }

  public static long clamp(long x, long min, long max) {
    if (min > max) throw new IllegalArgumentException();
    return x < min ? min : x > max ? max : x;
  }

  public static float clamp(float x, float min, float max) {
    if (FloatMethods.isNaN(max) || FloatMethods.compare(min, max) > 0) throw new IllegalArgumentException();
    return FloatMethods.min(FloatMethods.max(x, min), max);
  }

  public static double clamp(double x, double min, double max) {
    if (DoubleMethods.isNaN(max) || DoubleMethods.compare(min, max) > 0) throw new IllegalArgumentException();
    return DoubleMethods.min(DoubleMethods.max(x, min), max);
  }

  // Division

  public static int floorDiv(int x, int y) {
    int quotient = x / y;
    return (x ^ y) < 0 && quotient * y != x ? quotient - 1 : quotient;
  }

  public static int floorMod(int x, int y) {
    int rest = x % y;
    return (x ^ y) < 0 && rest != 0 ? rest + y : rest;
  }

  public static long floorDiv(long x, long y) {
    long quotient = x / y;
    return (x ^ y) < 0 && multiply(quotient, y) != x ? quotient - 1 : quotient;
  }

  public static long floorMod(long x, long y) {
    long rest = x % y;
    return (x ^ y) < 0 && rest != 0 ? rest + y : rest;
  }

  public static int ceilDiv(int x, int y) {
    int quotient = x / y;
    return (x ^ y) >= 0 && quotient * y != x ? quotient + 1 : quotient;
  }

  public static int ceilMod(int x, int y) {
    int rest = x % y;
    return (x ^ y) >= 0 && rest != 0 ? rest - y : rest;
  }

  public static long ceilDiv(long x, long y) {
    long quotient = x / y;
    return (x ^ y) >= 0 && multiply(quotient, y) != x ? quotient + 1 : quotient;
  }

  public static long ceilMod(long x, long y) {
    long rest = x % y;
    return (x ^ y) >= 0 && rest != 0 ? rest - y : rest;
  }

  public static long floorDiv(long x, int y) { return floorDiv(x, (long) y); }
  public static int floorMod(long x, int y) { return (int) floorMod(x, (long) y); }
  public static long ceilDiv(long x, int y) { return ceilDiv(x, (long) y); }
  public static int ceilMod(long x, int y) { return (int) ceilMod(x, (long) y); }

  // Multiplication. JOP multiplies ints in hardware and longs bit by bit, so long products are put together from ints.

  public static long multiplyFull(int x, int y) { return LongMethods.join(highProduct(x, y), x * y); }

  public static long multiplyHigh(long x, long y) { return unsignedMultiplyHigh(x, y) - (x >> 63 & y) - (y >> 63 & x); }

  public static long unsignedMultiplyHigh(long x, long y) {
    int xHigh = (int) (x >> 32), yHigh = (int) (y >> 32);
    long middle = unsignedProduct(xHigh, (int) y) + (unsignedProduct((int) x, (int) y) >>> 32);
    long carry = unsignedProduct((int) x, yHigh) + (middle & 0xffffffffL);
    return unsignedProduct(xHigh, yHigh) + (middle >>> 32) + (carry >>> 32);
  }

  static long multiply(long x, long y) {
    int crossed = (int) (x >> 32) * (int) y + (int) x * (int) (y >> 32);
    return unsignedProduct((int) x, (int) y) + ((long) crossed << 32);
  }

  private static long unsignedProduct(int x, int y) {
    return LongMethods.join(highProduct(x, y) + (x >> 31 & y) + (y >> 31 & x), x * y);
  }

  private static int highProduct(int x, int y) {
    int middle = (x >> 16) * (char) y + ((char) x * (char) y >>> 16);
    int carry = (char) x * (y >> 16) + (char) middle;
    return (x >> 16) * (y >> 16) + (middle >> 16) + (carry >> 16);
  }

  // Arithmetic that detects overflow

  public static int addExact(int x, int y) { return exact(x + y, (~(x ^ y) & (x ^ (x + y))) >= 0); }
  public static int subtractExact(int x, int y) { return exact(x - y, ((x ^ y) & (x ^ (x - y))) >= 0); }
  public static int incrementExact(int x) { return exact(x + 1, x != Integer.MAX_VALUE); }
  public static int decrementExact(int x) { return exact(x - 1, x != Integer.MIN_VALUE); }
  public static int negateExact(int x) { return exact(-x, x != Integer.MIN_VALUE); }
  public static int absExact(int x) { return x < 0 ? negateExact(x) : x; }
  public static int divideExact(int x, int y) { return y == -1 ? negateExact(x) : x / y; }
  public static int floorDivExact(int x, int y) { return y == -1 ? negateExact(x) : floorDiv(x, y); }
  public static int ceilDivExact(int x, int y) { return y == -1 ? negateExact(x) : ceilDiv(x, y); }
  public static int multiplyExact(int x, int y) { return exact(x * y, highProduct(x, y) == x * y >> 31); }
  public static int toIntExact(long x) { return exact((int) x, (int) x == x); }

  public static long addExact(long x, long y) { return exact(x + y, (~(x ^ y) & (x ^ (x + y))) >= 0); }
  public static long subtractExact(long x, long y) { return exact(x - y, ((x ^ y) & (x ^ (x - y))) >= 0); }
  public static long incrementExact(long x) { return exact(x + 1, x != Long.MAX_VALUE); }
  public static long decrementExact(long x) { return exact(x - 1, x != Long.MIN_VALUE); }
  public static long negateExact(long x) { return exact(-x, x != Long.MIN_VALUE); }
  public static long absExact(long x) { return x < 0 ? negateExact(x) : x; }
  public static long divideExact(long x, long y) { return y == -1 ? negateExact(x) : x / y; }
  public static long floorDivExact(long x, long y) { return y == -1 ? negateExact(x) : floorDiv(x, y); }
  public static long ceilDivExact(long x, long y) { return y == -1 ? negateExact(x) : ceilDiv(x, y); }
  public static long multiplyExact(long x, int y) { return multiplyExact(x, (long) y); }

  public static long multiplyExact(long x, long y) {
    long product = multiply(x, y);
    return exact(product, multiplyHigh(x, y) == product >> 63);
  }

  private static int exact(int result, boolean fits) {
    if (!fits) throw new ArithmeticException("overflow");
    return result;
  }

  private static long exact(long result, boolean fits) {
    if (!fits) throw new ArithmeticException("overflow");
    return result;
  }

  // Floating point. Its arithmetic is slow software on JOP, so these work on the bits.

  public static double toRadians(double degrees) { return degrees * (Math.PI / 180); }
  public static double toDegrees(double radians) { return radians * (180 / Math.PI); }

  public static int getExponent(float x) { return (Float.floatToRawIntBits(x) >> 23 & 0xff) - 127; }
  public static int getExponent(double x) { return ((int) (Double.doubleToRawLongBits(x) >> 52) & 0x7ff) - 1023; }

  public static float copySign(float magnitude, float sign) {
    int signBit = Float.floatToRawIntBits(sign) & Integer.MIN_VALUE;
    return Float.intBitsToFloat(Float.floatToRawIntBits(magnitude) & Integer.MAX_VALUE | signBit);
  }

  public static double copySign(double magnitude, double sign) {
    long signBit = Double.doubleToRawLongBits(sign) & Long.MIN_VALUE;
    return Double.longBitsToDouble(Double.doubleToRawLongBits(magnitude) & Long.MAX_VALUE | signBit);
  }

  public static float signum(float x) {
    return Float.floatToRawIntBits(x) << 1 == 0 || FloatMethods.isNaN(x) ? x : copySign(1f, x);
  }

  public static double signum(double x) {
    return Double.doubleToRawLongBits(x) << 1 == 0 || DoubleMethods.isNaN(x) ? x : copySign(1d, x);
  }

  public static double floor(double x) { return whole(x, Double.doubleToRawLongBits(x) < 0); }
  public static double ceil(double x) { return whole(x, Double.doubleToRawLongBits(x) > 0); }

  /** Rounds to even. */
  public static double rint(double x) {
    long bits = Double.doubleToRawLongBits(x);
    int exponent = getExponent(x);
    if (exponent < 0) return whole(x, exponent == -1 && (bits & FRACTION) != 0);
    long odd = bits >>> (52 - exponent) & 1, dropped = FRACTION >>> exponent;
    return whole(x, (bits & dropped) + odd > (dropped >>> 1) + 1);
  }

  private static double whole(double x, boolean awayFromZero) {
    long bits = Double.doubleToRawLongBits(x);
    int exponent = getExponent(x);
    if (exponent >= 52 || bits << 1 == 0) return x;
    if (exponent < 0) return copySign(awayFromZero ? 1d : 0d, x);
    long dropped = FRACTION >>> exponent;
    return Double.longBitsToDouble((awayFromZero ? bits + dropped : bits) & ~dropped);
  }

  public static int round(float x) {
    int bits = Float.floatToRawIntBits(x), exponent = getExponent(x);
    if (exponent < -1) return 0;
    if (exponent >= 23) return (int) x;
    int significand = bits & 0x7fffff | 1 << 23;
    int halves = (bits < 0 ? -significand : significand) >> (22 - exponent);
    return (halves + 1) >> 1;
  }

  public static long round(double x) {
    long bits = Double.doubleToRawLongBits(x);
    int exponent = getExponent(x);
    if (exponent < -1) return 0;
    if (exponent >= 52) return (long) x;
    long significand = bits & FRACTION | 1L << 52;
    long halves = (bits < 0 ? -significand : significand) >> (51 - exponent);
    return (halves + 1) >> 1;
  }

  /** Finds the root bit by bit. One bit more than a double has settles the rounding, since no root is a tie. */
  public static double sqrt(double x) {
    long bits = Double.doubleToRawLongBits(x);
    int exponent = getExponent(x);
    if (bits << 1 == 0) return x;
    if (bits < 0) return Double.NaN;
    if (exponent > Double.MAX_EXPONENT) return x;
    long rest = bits & FRACTION | 1L << 52, root = 0;
    if (exponent < Double.MIN_EXPONENT) {
      int shift = LongMethods.numberOfLeadingZeros(bits) - 11;
      rest = bits << shift;
      exponent = Double.MIN_EXPONENT - shift;
    }
    rest <<= 1 + (exponent & 1);
    for (int place = 53; place >= 0; place--) {
      long bit = 1L << place, trial = root << 1 | bit;
      if (trial <= rest) {
        rest -= trial;
        root |= bit;
      }
      rest <<= 1;
    }
    return Double.longBitsToDouble(((long) ((exponent >> 1) + 1022) << 52) + ((root + 1) >> 1));
  }
}
