package java.lang;

public class Throwable {
  private final String message;
  private final Throwable cause;

  public Throwable() { this(null, null); }
  public Throwable(String message) { this(message, null); }
  public Throwable(Throwable cause) { this(null, cause); }

  public Throwable(String message, Throwable cause) {
    this.message = message;
    this.cause = cause;
  }

  public String getMessage() { return message; }
  public Throwable getCause() { return cause; }
  @Override public String toString() { return super.toString(); }
}
