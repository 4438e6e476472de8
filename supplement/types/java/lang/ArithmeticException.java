package java.lang;

@SuppressWarnings("serial")
public class ArithmeticException extends RuntimeException {
  public ArithmeticException() {}
  public ArithmeticException(String message) { super(message); }
}
