package java.lang;

@SuppressWarnings("serial")
public class AssertionError extends Error {
  public AssertionError() {}
  public AssertionError(String message, Throwable cause) { super(message, cause); }
  public AssertionError(boolean detail) { super(new StringBuilder().append(detail).toString()); }
  public AssertionError(char detail) { super(new StringBuilder().append(detail).toString()); }
  public AssertionError(int detail) { super(new StringBuilder().append(detail).toString()); }
  public AssertionError(long detail) { super(new StringBuilder().append(detail).toString()); }
  public AssertionError(float detail) { super(new StringBuilder().append(detail).toString()); }
  public AssertionError(double detail) { super(new StringBuilder().append(detail).toString()); }

  public AssertionError(Object detail) {
    super(detail == null ? "null" : detail.toString(), detail instanceof Throwable ? (Throwable) detail : null);
  }
}
