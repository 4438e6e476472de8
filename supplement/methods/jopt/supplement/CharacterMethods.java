package jopt.supplement;

/** Only what needs no Unicode table. */
public final class CharacterMethods {
  public static Character valueOf(char x) { return new Character(x); }
  public static int compareTo(Character a, Character b) { return compare(a.charValue(), b.charValue()); }

  public static int compare(char a, char b) { return a - b; }
  public static int hashCode(char c) { return c; }
  public static String toString(char c) { return new StringBuilder().append(c).toString(); }
  public static char reverseBytes(char c) { return (char) (c << 8 | c >> 8); }
  public static boolean isISOControl(char c) { return c < 0x20 || c >= 0x7f && c < 0xa0; }
  public static boolean isSurrogate(char c) { return (c & 0xf800) == 0xd800; }
  public static boolean isHighSurrogate(char c) { return (c & 0xfc00) == 0xd800; }
  public static boolean isLowSurrogate(char c) { return (c & 0xfc00) == 0xdc00; }

  public static char forDigit(int digit, int radix) {
    if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX || digit < 0 || digit >= radix) return 0;
    return (char) (digit < 10 ? '0' + digit : 'a' - 10 + digit);
  }
}
