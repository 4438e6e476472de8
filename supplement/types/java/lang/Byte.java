package java.lang;

public final class Byte extends Number implements Comparable<Byte> {
  private final byte value;

  public Byte(byte value) { this.value = value; }

  public static Byte valueOf(byte value) { return new Byte(value); }

  public byte byteValue() { return value; }
  @Override public int intValue() { return value; }
  @Override public long longValue() { return value; }
  @Override public float floatValue() { return value; }
  @Override public double doubleValue() { return value; }

  @Override public int compareTo(Byte other) { return value - other.value; }
  @Override public boolean equals(Object other) { return other instanceof Byte && ((Byte) other).value == value; }
  @Override public int hashCode() { return value; }
  @Override public String toString() { return new StringBuilder().append(value).toString(); }
}
