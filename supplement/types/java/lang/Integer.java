package java.lang;

public final class Integer extends Number implements Comparable<Integer> {
  private final int value;

  public Integer(int value) { this.value = value; }

  public static Integer valueOf(int value) { return new Integer(value); }

  @Override public int intValue() { return value; }
  @Override public long longValue() { return value; }
  @Override public float floatValue() { return value; }
  @Override public double doubleValue() { return value; }

  @Override public int compareTo(Integer other) { return value < other.value ? -1 : value == other.value ? 0 : 1; }
  @Override public boolean equals(Object other) { return other instanceof Integer && ((Integer) other).value == value; }
  @Override public int hashCode() { return value; }
  @Override public String toString() { return new StringBuilder().append(value).toString(); }
}
