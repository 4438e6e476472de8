package jopt.supplement;

public final class StringMethods {
  public static String valueOf(Object o) { return ObjectsMethods.toString(o); }
  public static String valueOf(boolean x) { return BooleanMethods.toString(x); }
  public static String valueOf(char x) { return CharacterMethods.toString(x); }
  public static String valueOf(int x) { return IntegerMethods.toString(x); }
  public static String valueOf(long x) { return LongMethods.toString(x); }
  public static String valueOf(float x) { return new StringBuilder().append(x).toString(); }
  public static String valueOf(double x) { return new StringBuilder().append(x).toString(); }

  public static boolean isEmpty(String s) { return s.length() == 0; }
  public static boolean contains(String s, CharSequence part) { return indexOf(s, part.toString()) >= 0; }
  public static boolean startsWith(String s, String part) { return startsWith(s, part, 0); }
  public static boolean endsWith(String s, String part) { return startsWith(s, part, s.length() - part.length()); }

  public static boolean startsWith(String s, String part, int offset) {
    int length = s.length();
    if (offset < 0 || offset > length - part.length()) return false;
    for (int i = 0, n = part.length(); i < n; i++) if (s.charAt(offset + i) != part.charAt(i)) return false;
    return true;
  }

  public static int indexOf(String s, String part) {
    for (int i = 0, last = s.length() - part.length(); i <= last; i++) if (startsWith(s, part, i)) return i;
    return -1;
  }

  public static int compareTo(String a, String b) {
    for (int i = 0, n = MathMethods.min(a.length(), b.length()); i < n; i++) {
      int difference = a.charAt(i) - b.charAt(i);
      if (difference != 0) return difference;
    }
    return a.length() - b.length();
  }

  public static int hashCode(String s) {
    int hash = 0;
    for (int i = 0, n = s.length(); i < n; i++) hash = 31 * hash + s.charAt(i);
    return hash;
  }

  public static char[] toCharArray(String s) {
    char[] chars = new char[s.length()];
    for (int i = 0; i < chars.length; i++) chars[i] = s.charAt(i);
    return chars;
  }

  public static String substring(String s, int from) { return substring(s, from, s.length()); }

  public static String substring(String s, int from, int to) {
    if (to > s.length() || from < 0 || from > to) throw new StringIndexOutOfBoundsException();
    StringBuilder text = new StringBuilder();
    for (int i = from; i < to; i++) text.append(s.charAt(i));
    return text.toString();
  }

  public static String concat(String a, String b) {
    if (a == null || b == null) throw new NullPointerException();
    return new StringBuilder().append(a).append(b).toString();
  }

  public static String repeat(String s, int count) {
    ObjectsMethods.requireNonNull(s);
    if (count < 0) throw new IllegalArgumentException();
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) text.append(s);
    return text.toString();
  }
}
