package java.lang;

@SuppressWarnings("serial")
public class NoClassDefFoundError extends LinkageError {
  public NoClassDefFoundError() {}
  public NoClassDefFoundError(String message) { super(message); }
}
