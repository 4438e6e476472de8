package jopt.supplement;

public final class BooleanMethods {
  public static Boolean valueOf(boolean x) { return new Boolean(x); }
  public static int compareTo(Boolean a, Boolean b) { return compare(a.booleanValue(), b.booleanValue()); }

  public static int compare(boolean a, boolean b) { return a == b ? 0 : a ? 1 : -1; }
  public static int hashCode(boolean x) { return x ? 1231 : 1237; }
  public static String toString(boolean x) { return x ? "true" : "false"; }
  public static boolean logicalAnd(boolean a, boolean b) { return a & b; }
  public static boolean logicalOr(boolean a, boolean b) { return a | b; }
  public static boolean logicalXor(boolean a, boolean b) { return a ^ b; }
}
