package jopt.supplement;

/** Division of ints and longs. A zero divisor is left to the bytecode, so that it raises the same fault. */
public final class IntegerArithmetic {
  /** A `remainder` of 1 gives that, and 0 the quotient. */
  public static int divide(int dividend, int divisor, int remainder) {
    if (divisor == 0) return dividend / divisor;
    int a = dividend < 0 ? -dividend : dividend, b = divisor < 0 ? -divisor : divisor, rest = 0;
    for (int i = 0; i < 32; i++) {
      rest = rest << 1 | a >>> 31;
      a <<= 1;
      if (rest - b >= 0) { rest -= b; a++; }
    }
    if (remainder != 0) return dividend < 0 ? -rest : rest;
    return (dividend ^ divisor) < 0 ? -a : a;
  }

  public static long divide(long dividend, long divisor, int remainder) {
    int sign = (int) (dividend >>> 32), otherSign = (int) (divisor >>> 32);
    if ((otherSign | (int) divisor) == 0) return dividend / divisor;
    if (sign < 0) dividend = -dividend;
    if (otherSign < 0) divisor = -divisor;
    int word = (int) (dividend >>> 32), firstWord = 0, high = (int) (divisor >>> 32), low = (int) divisor, restHigh = 0, restLow = 0;
    for (int half = 0; half < 2; half++) {
      firstWord = word;
      if (half != 0) word = (int) dividend;
      for (int i = 0; i < 32; i++) {
        restHigh = restHigh << 1 | restLow >>> 31;
        restLow = restLow << 1 | word >>> 31;
        word <<= 1;
        int lower = restLow - low, upper = restHigh - high + (((restLow ^ low) < 0 ? low : lower) >> 31);
        if (upper >= 0) { restHigh = upper; restLow = lower; word++; }
      }
    }
    if (remainder == 0) { restHigh = firstWord; restLow = word; sign ^= otherSign; }
    long magnitude = (long) restHigh << 32 | restLow & 0xffffffffL;
    return sign < 0 ? -magnitude : magnitude;
  }

  /** The upper 64 bits of the magnitude times the unsigned `reciprocal`, shifted, and with the dividend's sign. */
  public static long divideByConstant(long dividend, long reciprocal, int shift) {
    int sign = (int) (dividend >>> 32);
    if (sign < 0) dividend = -dividend;
    int high = (int) (dividend >>> 32), low = (int) dividend, otherHigh = (int) (reciprocal >>> 32);
    long first = product(high, (int) reciprocal) + (product(low, (int) reciprocal) >>> 32);
    long second = product(low, otherHigh) + (first & 0xffffffffL);
    long quotient = product(high, otherHigh) + (first >>> 32) + (second >>> 32) >>> shift;
    return sign < 0 ? -quotient : quotient;
  }

  /** Of unsigned ints. */
  private static long product(int a, int b) {
    int lowest = (char) a * (char) b;
    int first = (a >>> 16) * (char) b + (lowest >>> 16);
    int second = (char) a * (b >>> 16) + (char) first;
    int high = (a >>> 16) * (b >>> 16) + (first >>> 16) + (second >>> 16);
    return (long) high << 32 | (second << 16 | (char) lowest) & 0xffffffffL;
  }

  /** Of 64 bits that are not all zero. */
  static int leadingZeros(int high, int low) {
    int zeros = 0;
    if (high == 0) { high = low; zeros = 32; }
    if (high >>> 16 == 0) { high <<= 16; zeros += 16; }
    if (high >>> 24 == 0) { high <<= 8; zeros += 8; }
    if (high >>> 28 == 0) { high <<= 4; zeros += 4; }
    if (high >>> 30 == 0) { high <<= 2; zeros += 2; }
    return high < 0 ? zeros : zeros + 1;
  }
}
