package jopt.supplement;

/** What desugared code calls. */
public final class Sugars {
  private Sugars() {}

  /** The test of a constant label in a switch on patterns. */
  public static boolean isNumber(Object box, int label) {
    if (box instanceof Integer) return ((Integer) box).intValue() == label;
    if (box instanceof Character) return ((Character) box).charValue() == label;
    if (box instanceof Short) return ((Short) box).shortValue() == label;
    return box instanceof Byte && ((Byte) box).byteValue() == label;
  }

  /** No constant's name is longer than `longest`, which bounds the comparison. */
  public static Enum<?> constantNamed(Enum<?>[] constants, String name, int longest) {
    int length = name.length();
    for (Enum<?> constant : constants) {
      String own = constant.name();
      if (own.length() != length) continue;
      int same = 0;
      while (same < longest && same < length && own.charAt(same) == name.charAt(same)) same++;
      if (same == length) return constant;
    }
    throw new IllegalArgumentException("No enum constant");
  }
}
