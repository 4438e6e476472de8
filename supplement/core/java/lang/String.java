package java.lang;

/** No method may be faster than that of JOP's runtime, whose place it takes in bounds. */
public final class String {
  private final char[] value;

  public String(char[] characters) {
    value = new char[characters.length];
    for (int i = 0; i < characters.length; i++) value[i] = characters[i];
  }

  public int length() { return value.length; }

  public char charAt(int index) {
    if (index < 0 || index >= value.length) throw new StringIndexOutOfBoundsException();
    return value[index];
  }

  @Override public boolean equals(Object other) {
    return other instanceof String && ((String) other).value.length == value.length && compareTo((String) other) == 0;
  }

  public int compareTo(String other) {
    for (int i = 0; i < value.length && i < other.value.length; i++) {
      if (value[i] != other.value[i]) return value[i] - other.value[i];
    }
    return length() - other.value.length;
  }

  public int compareTo(Object other) { return compareTo((String) other); }

  @Override public int hashCode() {
    int hash = 0;
    for (int i = 0; i < value.length; i++) hash = 31 * hash + value[i];
    return hash;
  }

  @Override public String toString() { return this; }
}
