package java.lang;

@SuppressWarnings("serial")
public class OutOfMemoryError extends VirtualMachineError {
  public OutOfMemoryError() {}
  public OutOfMemoryError(String message) { super(message); }
}
