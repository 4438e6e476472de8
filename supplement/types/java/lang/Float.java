package java.lang;

import com.jopdesign.sys.Native;

public final class Float extends Number implements Comparable<Float> {
  private final float value;

  public Float(float value) { this.value = value; }

  public static Float valueOf(float value) { return new Float(value); }
  public static int floatToRawIntBits(float value) { return Native.toInt(value); }
  public static float intBitsToFloat(int bits) { return Native.toFloat(bits); }

  @Override public int intValue() { return (int) value; }
  @Override public long longValue() { return (long) value; }
  @Override public float floatValue() { return value; }
  @Override public double doubleValue() { return value; }

  /** In the order of the numbers, with one NaN above all. */
  private int rank() { return hashCode() < 0 ? hashCode() ^ 0x7fffffff : hashCode(); }

  @Override public int compareTo(Float other) { return rank() < other.rank() ? -1 : rank() == other.rank() ? 0 : 1; }
  @Override public boolean equals(Object other) { return other instanceof Float && ((Float) other).rank() == rank(); }
  @Override public int hashCode() { return value != value ? 0x7fc00000 : Native.toInt(value); }
  @Override public String toString() { return new StringBuilder().append(value).toString(); }
}
