package java.lang;

@SuppressWarnings("serial")
public class InterruptedException extends Exception {
  public InterruptedException() {}
  public InterruptedException(String message) { super(message); }
}
