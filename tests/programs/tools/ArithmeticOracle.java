import java.util.SplittableRandom;
import jopt.supplement.*;

/** Holds the routines of `supplement/arithmetic` against the JVM's bytecodes. The arguments are a seed and a number of rounds. */
public class ArithmeticOracle {
  static SplittableRandom random;
  static long cases;

  /** Runs of ones and zeros make the carries, ties and cancellations that random bits would not. */
  static long bits() {
    long mask = -1L >>> random.nextInt(64) << random.nextInt(64);
    long bits = switch (random.nextInt(6)) {
      case 0 -> random.nextLong();
      case 1 -> random.nextLong() & mask;
      case 2 -> random.nextLong() | mask;
      case 3 -> mask ^ 1L << random.nextInt(64);
      case 4 -> (1L << random.nextInt(64)) + random.nextInt(5) - 2;
      default -> random.nextLong() >> random.nextInt(64);
    };
    return random.nextInt(4) == 0 ? -bits : bits;
  }

  /** At either end, around 1, or near another. */
  static int exponent(int most, int near) {
    int spread = random.nextBoolean() ? 3 : 70, offset = random.nextInt(2 * spread + 1) - spread;
    int[] centres = {0, most, most / 2, near, near, most / 2 - near, most / 2 + near, most * 3 / 2 - near, random.nextInt(most)};
    return Math.max(0, Math.min(most, centres[random.nextInt(centres.length)] + offset));
  }

  static long withExponent(int exponent, int fractionBits, int signBit, long other) {
    long fraction = random.nextInt(8) == 0 ? other + random.nextInt(5) - 2 : random.nextInt(16) == 0 ? 0 : bits();
    return (random.nextLong() & 1L << signBit) | (long) exponent << fractionBits | fraction & (1L << fractionBits) - 1;
  }

  static void check(String what, Object a, Object b, Object expected, Object actual) {
    cases++;
    if (!expected.equals(actual)) throw new AssertionError(what + " of " + a + " and " + b + " is " + expected + ", not " + actual);
  }

  static void checkFloats() {
    int e = exponent(255, 100), bits = (int) withExponent(e, 23, 31, 0);
    float a = Float.intBitsToFloat(bits), b = Float.intBitsToFloat((int) withExponent(exponent(255, e), 23, 31, bits));
    check("fneg", a, b, -a, FloatArithmetic.negate(a));
    check("fadd", a, b, a + b, FloatArithmetic.add(a, b, 0));
    check("fsub", a, b, a - b, FloatArithmetic.add(a, b, 1));
    check("fmul", a, b, a * b, FloatArithmetic.multiply(a, b));
    check("fdiv", a, b, a / b, FloatArithmetic.divide(a, b));
    check("frem", a, b, a % b, FloatArithmetic.remainder(a, b));
    check("fcmp", a, b, a < b ? -1 : a > b ? 1 : a == b ? 0 : 7, FloatArithmetic.compare(a, b, 7));
    check("f2i", a, b, (int) a, FloatArithmetic.toInt(a));
    check("f2l", a, b, (long) a, DoubleArithmetic.floatToLong(a));
    check("f2d", a, b, (double) a, DoubleArithmetic.fromFloat(a));
  }

  static void checkDoubles() {
    int e = exponent(2047, random.nextBoolean() ? 890 : 1150);
    long bits = withExponent(e, 52, 63, 0);
    double a = Double.longBitsToDouble(bits), b = Double.longBitsToDouble(withExponent(exponent(2047, e), 52, 63, bits));
    check("dneg", a, b, -a, DoubleArithmetic.negate(a));
    check("dadd", a, b, a + b, DoubleArithmetic.add(a, b, 0));
    check("dsub", a, b, a - b, DoubleArithmetic.add(a, b, 1));
    check("dmul", a, b, a * b, DoubleArithmetic.multiply(a, b));
    check("ddiv", a, b, a / b, DoubleArithmetic.divide(a, b));
    check("drem", a, b, a % b, DoubleArithmetic.remainder(a, b));
    check("dcmp", a, b, a < b ? -1 : a > b ? 1 : a == b ? 0 : 7, DoubleArithmetic.compare(a, b, 7));
    check("d2i", a, b, (int) a, DoubleArithmetic.toInt(a));
    check("d2l", a, b, (long) a, DoubleArithmetic.toLong(a));
    check("d2f", a, b, (float) a, DoubleArithmetic.toFloat(a));
  }

  static void checkIntegers() {
    long a = bits(), b = bits();
    int x = (int) (a >> 32 * random.nextInt(2)), y = (int) (b >> 32 * random.nextInt(2));
    check("i2f", x, y, (float) x, FloatArithmetic.fromInt(x));
    check("i2d", x, y, (double) x, DoubleArithmetic.fromInt(x));
    check("l2f", a, b, (float) a, FloatArithmetic.fromLong(a));
    check("l2d", a, b, (double) a, DoubleArithmetic.fromLong(a));
    if (y != 0) check("idiv", x, y, x / y, IntegerArithmetic.divide(x, y, 0));
    if (y != 0) check("irem", x, y, x % y, IntegerArithmetic.divide(x, y, 1));
    if (b != 0) check("ldiv", a, b, a / b, IntegerArithmetic.divide(a, b, 0));
    if (b != 0) check("lrem", a, b, a % b, IntegerArithmetic.divide(a, b, 1));
    if (b < 3 || Long.bitCount(b) == 1) return;
    int shift = 63 - Long.numberOfLeadingZeros(b);
    long reciprocal = java.math.BigInteger.ONE.shiftLeft(64 + shift).divide(java.math.BigInteger.valueOf(b)).longValue() + 1;
    check("ldiv by a constant", a, b, a / b, IntegerArithmetic.divideByConstant(a, reciprocal, shift));
  }

  public static void main(String[] arguments) {
    random = new SplittableRandom(Long.parseLong(arguments[0]));
    for (long round = Long.parseLong(arguments[1]); round > 0; round--) {
      checkFloats();
      checkDoubles();
      checkIntegers();
    }
    System.out.println(cases + " cases agree");
  }
}
