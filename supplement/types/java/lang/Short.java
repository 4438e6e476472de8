package java.lang;

public final class Short extends Number implements Comparable<Short> {
  private final short value;

  public Short(short value) { this.value = value; }

  public static Short valueOf(short value) { return new Short(value); }

  public short shortValue() { return value; }
  @Override public int intValue() { return value; }
  @Override public long longValue() { return value; }
  @Override public float floatValue() { return value; }
  @Override public double doubleValue() { return value; }

  @Override public int compareTo(Short other) { return value - other.value; }
  @Override public boolean equals(Object other) { return other instanceof Short && ((Short) other).value == value; }
  @Override public int hashCode() { return value; }
  @Override public String toString() { return new StringBuilder().append(value).toString(); }
}
