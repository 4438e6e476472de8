package indices;

import com.jopdesign.sys.Native;

/** JOP looks only at the low 23 bits of an index, so a[i] and a[i + FAR] are one element. */
public class Main {
  static final int FAR = 1 << 23;
  static int[] cells = {41, 0};
  static int s;

  static int exchange(int[] a, int i) {
    int old = a[i];
    a[i + FAR] = 60;
    return old;
  }

  static int overwrite(int[] a, int i) {
    a[i] = 41;
    int seen = a[i + FAR];
    a[i] = 60;
    return seen;
  }

  static int work(int i) { return 31 * exchange(cells, i) + overwrite(cells, i); }

  public static int probe() { return work(s++) + work(s); }

  public static void main(String[] args) {
    int result = probe();
    for (int shift = 0; shift < 32; shift += 4) Native.wr('a' + (result >> shift & 15), -111);
  }
}
