package java.lang;

@SuppressWarnings("serial")
public class NoSuchFieldError extends IncompatibleClassChangeError {
  public NoSuchFieldError() {}
  public NoSuchFieldError(String message) { super(message); }
}
