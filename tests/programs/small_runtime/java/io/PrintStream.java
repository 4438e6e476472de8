package java.io;

public class PrintStream {
  public void print(Object object) {
    print(object.toString());
  }

  /** Private, as it is in JOP's library and not in the JDK. */
  private void print(String text) {
    com.jopdesign.sys.JVMHelp.send(text);
  }

  public void println(String text) {
    print(text);
    print("\n");
  }
}
