package java.lang;

public final class Boolean implements Comparable<Boolean> {
  public static final Boolean TRUE = new Boolean(true);
  public static final Boolean FALSE = new Boolean(false);

  private final boolean value;

  public Boolean(boolean value) { this.value = value; }

  public static Boolean valueOf(boolean value) { return value ? TRUE : FALSE; }

  public boolean booleanValue() { return value; }

  @Override public int compareTo(Boolean other) { return value == other.value ? 0 : value ? 1 : -1; }
  @Override public boolean equals(Object other) { return other instanceof Boolean && ((Boolean) other).value == value; }
  @Override public int hashCode() { return value ? 1231 : 1237; }
  @Override public String toString() { return new StringBuilder().append(value).toString(); }
}
