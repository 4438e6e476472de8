package jopt.supplement;

public final class FloatMethods {
  private static final int INFINITY = 0x7f800000, NAN = 0x7fc00000;

  public static Float valueOf(float x) { return new Float(x); }
  public static int compareTo(Float a, Float b) { return compare(a.floatValue(), b.floatValue()); }

  public static boolean isNaN(float x) { return magnitude(x) > INFINITY; }
  public static boolean isInfinite(float x) { return magnitude(x) == INFINITY; }
  public static boolean isFinite(float x) { return magnitude(x) < INFINITY; }
  public static int floatToIntBits(float x) { return isNaN(x) ? NAN : Float.floatToRawIntBits(x); }
  public static int hashCode(float x) { return floatToIntBits(x); }
  public static float sum(float a, float b) { return a + b; }
  public static float min(float a, float b) { return isNaN(a) || rank(a) < rank(b) && !isNaN(b) ? a : b; }
  public static float max(float a, float b) { return rank(a) > rank(b) ? a : b; }
  public static int compare(float a, float b) { return IntegerMethods.compare(rank(a), rank(b)); }

  /** Ranks order as `compare` does: -0.0 comes before 0.0, and NaN last. */
  static int rank(float x) {
    int bits = Float.floatToRawIntBits(x), magnitude = bits & Integer.MAX_VALUE;
    return magnitude > INFINITY ? NAN : bits >> 31 ^ magnitude;
  }

  private static int magnitude(float x) { return Float.floatToRawIntBits(x) & Integer.MAX_VALUE; }
}
