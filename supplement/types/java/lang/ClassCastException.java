package java.lang;

@SuppressWarnings("serial")
public class ClassCastException extends RuntimeException {
  public ClassCastException() {}
  public ClassCastException(String message) { super(message); }
}
