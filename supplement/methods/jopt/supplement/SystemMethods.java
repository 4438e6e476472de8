package jopt.supplement;

public final class SystemMethods {
  public static void arraycopy(Object from, int start, Object to, int at, int count) {
    if (from == null || to == null) throw new NullPointerException();
    if (from instanceof int[] && to instanceof int[]) copy((int[]) from, start, (int[]) to, at, count);
    else if (from instanceof byte[] && to instanceof byte[]) copy((byte[]) from, start, (byte[]) to, at, count);
    else if (from instanceof char[] && to instanceof char[]) copy((char[]) from, start, (char[]) to, at, count);
    else if (from instanceof Object[] && to instanceof Object[]) copy((Object[]) from, start, (Object[]) to, at, count);
    else if (from instanceof short[] && to instanceof short[]) copy((short[]) from, start, (short[]) to, at, count);
    else if (from instanceof long[] && to instanceof long[]) copy((long[]) from, start, (long[]) to, at, count);
    else if (from instanceof float[] && to instanceof float[]) copy((float[]) from, start, (float[]) to, at, count);
    else if (from instanceof double[] && to instanceof double[]) copy((double[]) from, start, (double[]) to, at, count);
    else if (from instanceof boolean[] && to instanceof boolean[])
      copy((boolean[]) from, start, (boolean[]) to, at, count);
    else throw new ArrayStoreException();
  }

  private static void copy(byte[] from, int start, byte[] to, int at, int count) {
    int n = checkedCount(from.length, start, to.length, at, count);
    if (from == to && start < at) for (int i = n - 1; i >= 0; i--) to[at + i] = from[start + i];
    else for (int i = 0; i < n; i++) to[at + i] = from[start + i];
  }

  private static void copy(short[] from, int start, short[] to, int at, int count) {
    int n = checkedCount(from.length, start, to.length, at, count);
    if (from == to && start < at) for (int i = n - 1; i >= 0; i--) to[at + i] = from[start + i];
    else for (int i = 0; i < n; i++) to[at + i] = from[start + i];
  }

  private static void copy(char[] from, int start, char[] to, int at, int count) {
    int n = checkedCount(from.length, start, to.length, at, count);
    if (from == to && start < at) for (int i = n - 1; i >= 0; i--) to[at + i] = from[start + i];
    else for (int i = 0; i < n; i++) to[at + i] = from[start + i];
  }

  private static void copy(int[] from, int start, int[] to, int at, int count) {
    int n = checkedCount(from.length, start, to.length, at, count);
    if (from == to && start < at) for (int i = n - 1; i >= 0; i--) to[at + i] = from[start + i];
    else for (int i = 0; i < n; i++) to[at + i] = from[start + i];
  }

  /** This and the next for doubles also take the place of JOP's own copy, which moves one word for each element. */
  public static void copy(long[] from, int start, long[] to, int at, int count) {
    int n = checkedCount(from.length, start, to.length, at, count);
    if (from == to && start < at) for (int i = n - 1; i >= 0; i--) to[at + i] = from[start + i];
    else for (int i = 0; i < n; i++) to[at + i] = from[start + i];
  }

  private static void copy(float[] from, int start, float[] to, int at, int count) {
    int n = checkedCount(from.length, start, to.length, at, count);
    if (from == to && start < at) for (int i = n - 1; i >= 0; i--) to[at + i] = from[start + i];
    else for (int i = 0; i < n; i++) to[at + i] = from[start + i];
  }

  public static void copy(double[] from, int start, double[] to, int at, int count) {
    int n = checkedCount(from.length, start, to.length, at, count);
    if (from == to && start < at) for (int i = n - 1; i >= 0; i--) to[at + i] = from[start + i];
    else for (int i = 0; i < n; i++) to[at + i] = from[start + i];
  }

  private static void copy(boolean[] from, int start, boolean[] to, int at, int count) {
    int n = checkedCount(from.length, start, to.length, at, count);
    if (from == to && start < at) for (int i = n - 1; i >= 0; i--) to[at + i] = from[start + i];
    else for (int i = 0; i < n; i++) to[at + i] = from[start + i];
  }

  private static void copy(Object[] from, int start, Object[] to, int at, int count) {
    int n = checkedCount(from.length, start, to.length, at, count);
    if (from == to && start < at) for (int i = n - 1; i >= 0; i--) to[at + i] = from[start + i];
    else for (int i = 0; i < n; i++) to[at + i] = from[start + i];
  }

  /** Loops count to this result, because jopt knows that it is at most the arrays' lengths. */
  private static int checkedCount(int fromLength, int start, int toLength, int at, int count) {
    if (start >= 0 && at >= 0 && count >= 0 && count <= fromLength - start && count <= toLength - at) return count;
    throw new ArrayIndexOutOfBoundsException();
  }
}
