package java.lang;

public final class Long extends Number implements Comparable<Long> {
  private final long value;

  public Long(long value) { this.value = value; }

  public static Long valueOf(long value) { return new Long(value); }

  @Override public int intValue() { return (int) value; }
  @Override public long longValue() { return value; }
  @Override public float floatValue() { return value; }
  @Override public double doubleValue() { return value; }

  @Override public int compareTo(Long other) { return value < other.value ? -1 : value == other.value ? 0 : 1; }
  @Override public boolean equals(Object other) { return other instanceof Long && ((Long) other).value == value; }
  @Override public int hashCode() { return (int) (value ^ value >>> 32); }
  @Override public String toString() { return new StringBuilder().append(value).toString(); }
}
