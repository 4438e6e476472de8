package jopt.supplement;

public final class DoubleMethods {
  private static final long INFINITY = 0x7ff0000000000000L, NAN = 0x7ff8000000000000L;

  public static Double valueOf(double x) { return new Double(x); }
  public static int compareTo(Double a, Double b) { return compare(a.doubleValue(), b.doubleValue()); }

  public static boolean isNaN(double x) { return magnitude(x) > INFINITY; }
  public static boolean isInfinite(double x) { return magnitude(x) == INFINITY; }
  public static boolean isFinite(double x) { return magnitude(x) < INFINITY; }
  public static long doubleToLongBits(double x) { return isNaN(x) ? NAN : Double.doubleToRawLongBits(x); }
  public static int hashCode(double x) { return LongMethods.hashCode(doubleToLongBits(x)); }
  public static double sum(double a, double b) { return a + b; }
  public static double min(double a, double b) { return isNaN(a) || rank(a) < rank(b) && !isNaN(b) ? a : b; }
  public static double max(double a, double b) { return rank(a) > rank(b) ? a : b; }
  public static int compare(double a, double b) { return LongMethods.compare(rank(a), rank(b)); }

  /** Ranks order as `compare` does: -0.0 comes before 0.0, and NaN last. */
  static long rank(double x) {
    long bits = Double.doubleToRawLongBits(x), magnitude = bits & Long.MAX_VALUE;
    return magnitude > INFINITY ? NAN : bits >> 63 ^ magnitude;
  }

  private static long magnitude(double x) { return Double.doubleToRawLongBits(x) & Long.MAX_VALUE; }
}
