package java.lang;

public final class Character implements Comparable<Character> {
  private final char value;

  public Character(char value) { this.value = value; }

  public static Character valueOf(char value) { return new Character(value); }

  public char charValue() { return value; }

  @Override public int compareTo(Character other) { return value - other.value; }
  @Override public boolean equals(Object other) { return other instanceof Character && ((Character) other).value == value; }
  @Override public int hashCode() { return value; }
  @Override public String toString() { return new StringBuilder().append(value).toString(); }
}
