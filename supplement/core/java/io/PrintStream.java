package java.io;

public class PrintStream {
  // The simulator has these built in.
  public native void print(String text);
  public native void println(String text);

  public void print(Object object) { print(object == null ? "null" : object.toString()); }
  public void println(Object object) { println(object == null ? "null" : object.toString()); }
}
