package java.lang;

public final class String {
  private final char[] characters;

  String(char[] characters) {
    this.characters = characters;
  }

  public int length() {
    return characters.length;
  }

  public char charAt(int index) {
    return characters[index];
  }

  public String toString() {
    return this;
  }

  public static String valueOf(Object object) {
    return object.toString();
  }
}
