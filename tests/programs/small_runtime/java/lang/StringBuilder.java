package java.lang;

public final class StringBuilder {
  private final char[] characters = new char[80];
  private int length;

  public StringBuilder append(char character) {
    characters[length++] = character;
    return this;
  }

  /** Of a number that is not negative. */
  public StringBuilder append(int number) {
    if (number >= 10) append(number / 10);
    return append((char) ('0' + number - number / 10 * 10));
  }

  public StringBuilder append(String text) {
    for (int i = 0; i < text.length(); i++) append(text.charAt(i));
    return this;
  }

  public StringBuilder append(Object object) {
    return append(object.toString());
  }

  public String toString() {
    char[] copy = new char[length];
    for (int i = 0; i < length; i++) copy[i] = characters[i];
    return new String(copy);
  }
}
