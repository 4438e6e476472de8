package java.util;

@SuppressWarnings("serial")
public class ConcurrentModificationException extends RuntimeException {
  public ConcurrentModificationException() {}
  public ConcurrentModificationException(String message) { super(message); }
  public ConcurrentModificationException(String message, Throwable cause) { super(message, cause); }
  public ConcurrentModificationException(Throwable cause) { super(cause); }
}
