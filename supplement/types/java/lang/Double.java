package java.lang;

import com.jopdesign.sys.Native;

public final class Double extends Number implements Comparable<Double> {
  private final double value;

  public Double(double value) { this.value = value; }

  public static Double valueOf(double value) { return new Double(value); }
  public static long doubleToRawLongBits(double value) { return Native.toLong(value); }
  public static double longBitsToDouble(long bits) { return Native.toDouble(bits); }

  @Override public int intValue() { return (int) value; }
  @Override public long longValue() { return (long) value; }
  @Override public float floatValue() { return (float) value; }
  @Override public double doubleValue() { return value; }

  private long bits() { return value != value ? 0x7ff8000000000000L : Native.toLong(value); }
  /** In the order of the numbers, with one NaN above all. */
  private long rank() { return bits() < 0 ? bits() ^ 0x7fffffffffffffffL : bits(); }

  @Override public int compareTo(Double other) { return rank() < other.rank() ? -1 : rank() == other.rank() ? 0 : 1; }
  @Override public boolean equals(Object other) { return other instanceof Double && ((Double) other).rank() == rank(); }
  @Override public int hashCode() { return (int) (bits() ^ bits() >>> 32); }
  @Override public String toString() { return new StringBuilder().append(value).toString(); }
}
