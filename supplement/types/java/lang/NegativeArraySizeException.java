package java.lang;

@SuppressWarnings("serial")
public class NegativeArraySizeException extends RuntimeException {
  public NegativeArraySizeException() {}
  public NegativeArraySizeException(String message) { super(message); }
}
