package java.lang;

public final class StringBuilder {
  /** The simulator has this built in. */
  public native StringBuilder append(String text);

  public StringBuilder append(Object object) { return append(object == null ? "null" : object.toString()); }
}
