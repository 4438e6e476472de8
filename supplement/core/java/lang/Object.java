package java.lang;

import com.jopdesign.sys.Native;

public class Object {
  public boolean equals(Object other) { return this == other; }
  public int hashCode() { return Native.toInt(this); }

  /** JOP's runtime divides for each digit of the hash, so this must too. */
  public String toString() {
    char[] text = {'O', 'b', 'j', 'e', 'c', 't', ' ', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    int rest = hashCode() & Integer.MAX_VALUE;
    for (int i = text.length - 1; i > 6; i--, rest /= 10) text[i] = (char) ('0' + rest % 10);
    return new String(text);
  }
}
