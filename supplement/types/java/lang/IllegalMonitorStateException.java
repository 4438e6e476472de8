package java.lang;

@SuppressWarnings("serial")
public class IllegalMonitorStateException extends RuntimeException {
  public IllegalMonitorStateException() {}
  public IllegalMonitorStateException(String message) { super(message); }
}
