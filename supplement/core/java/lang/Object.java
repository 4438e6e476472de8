package java.lang;

import com.jopdesign.sys.Native;

public class Object {
  public boolean equals(Object other) { return this == other; }
  public int hashCode() { return Native.toInt(this); }
  public String toString() { return "Object"; }
}
