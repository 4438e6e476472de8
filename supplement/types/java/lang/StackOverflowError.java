package java.lang;

@SuppressWarnings("serial")
public class StackOverflowError extends VirtualMachineError {
  public StackOverflowError() {}
  public StackOverflowError(String message) { super(message); }
}
