package jopt.supplement;

public final class IOMethods {
  // JOP's PrintStream has no print(String).
  public static void print(Object o) { System.out.print((Object) StringMethods.valueOf(o)); }
  public static void println(Object o) { System.out.println(StringMethods.valueOf(o)); }
  public static void println() { System.out.println(); }
}
