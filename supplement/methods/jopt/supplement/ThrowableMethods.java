package jopt.supplement;

public final class ThrowableMethods {
  /** Keeps nothing, since there is no getSuppressed to ask for it. */
  public static void addSuppressed(Throwable thrown, Throwable suppressed) {
    if (thrown == null || suppressed == null) throw new NullPointerException();
    if (thrown == suppressed) throw new IllegalArgumentException();
  }
}
