package jopt.supplement;

import java.util.Comparator;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

public final class ArraysMethods {
  // Filling

  public static void fill(byte[] a, byte value) { for (int i = 0; i < a.length; i++) a[i] = value; }
  public static void fill(short[] a, short value) { for (int i = 0; i < a.length; i++) a[i] = value; }
  public static void fill(char[] a, char value) { for (int i = 0; i < a.length; i++) a[i] = value; }
  public static void fill(int[] a, int value) { for (int i = 0; i < a.length; i++) a[i] = value; }
  public static void fill(long[] a, long value) { for (int i = 0; i < a.length; i++) a[i] = value; }
  public static void fill(float[] a, float value) { for (int i = 0; i < a.length; i++) a[i] = value; }
  public static void fill(double[] a, double value) { for (int i = 0; i < a.length; i++) a[i] = value; }
  public static void fill(boolean[] a, boolean value) { for (int i = 0; i < a.length; i++) a[i] = value; }
  public static void fill(Object[] a, Object value) { for (int i = 0; i < a.length; i++) a[i] = value; }

  public static void fill(byte[] a, int from, int to, byte value) {
    for (int i = 0, n = checkedLength(a.length, from, to); i < n; i++) a[from + i] = value;
  }

  public static void fill(short[] a, int from, int to, short value) {
    for (int i = 0, n = checkedLength(a.length, from, to); i < n; i++) a[from + i] = value;
  }

  public static void fill(char[] a, int from, int to, char value) {
    for (int i = 0, n = checkedLength(a.length, from, to); i < n; i++) a[from + i] = value;
  }

  public static void fill(int[] a, int from, int to, int value) {
    for (int i = 0, n = checkedLength(a.length, from, to); i < n; i++) a[from + i] = value;
  }

  public static void fill(long[] a, int from, int to, long value) {
    for (int i = 0, n = checkedLength(a.length, from, to); i < n; i++) a[from + i] = value;
  }

  public static void fill(float[] a, int from, int to, float value) {
    for (int i = 0, n = checkedLength(a.length, from, to); i < n; i++) a[from + i] = value;
  }

  public static void fill(double[] a, int from, int to, double value) {
    for (int i = 0, n = checkedLength(a.length, from, to); i < n; i++) a[from + i] = value;
  }

  public static void fill(boolean[] a, int from, int to, boolean value) {
    for (int i = 0, n = checkedLength(a.length, from, to); i < n; i++) a[from + i] = value;
  }

  public static void fill(Object[] a, int from, int to, Object value) {
    for (int i = 0, n = checkedLength(a.length, from, to); i < n; i++) a[from + i] = value;
  }

  public static void setAll(int[] a, IntUnaryOperator generator) {
    ObjectsMethods.requireNonNull(generator);
    for (int i = 0; i < a.length; i++) a[i] = generator.applyAsInt(i);
  }

  public static void setAll(long[] a, IntToLongFunction generator) {
    ObjectsMethods.requireNonNull(generator);
    for (int i = 0; i < a.length; i++) a[i] = generator.applyAsLong(i);
  }

  public static void setAll(double[] a, IntToDoubleFunction generator) {
    ObjectsMethods.requireNonNull(generator);
    for (int i = 0; i < a.length; i++) a[i] = generator.applyAsDouble(i);
  }

  public static <T> void setAll(T[] a, IntFunction<? extends T> generator) {
    ObjectsMethods.requireNonNull(generator);
    for (int i = 0; i < a.length; i++) a[i] = generator.apply(i);
  }

  // Copying

  public static byte[] copyOf(byte[] a, int length) { return copy(a, 0, new byte[length]); }
  public static short[] copyOf(short[] a, int length) { return copy(a, 0, new short[length]); }
  public static char[] copyOf(char[] a, int length) { return copy(a, 0, new char[length]); }
  public static int[] copyOf(int[] a, int length) { return copy(a, 0, new int[length]); }
  public static long[] copyOf(long[] a, int length) { return copy(a, 0, new long[length]); }
  public static float[] copyOf(float[] a, int length) { return copy(a, 0, new float[length]); }
  public static double[] copyOf(double[] a, int length) { return copy(a, 0, new double[length]); }
  public static boolean[] copyOf(boolean[] a, int length) { return copy(a, 0, new boolean[length]); }

  public static byte[] copyOfRange(byte[] a, int from, int to) {
    return copy(a, from, new byte[lengthOfRange(a.length, from, to)]);
  }

  public static short[] copyOfRange(short[] a, int from, int to) {
    return copy(a, from, new short[lengthOfRange(a.length, from, to)]);
  }

  public static char[] copyOfRange(char[] a, int from, int to) {
    return copy(a, from, new char[lengthOfRange(a.length, from, to)]);
  }

  public static int[] copyOfRange(int[] a, int from, int to) {
    return copy(a, from, new int[lengthOfRange(a.length, from, to)]);
  }

  public static long[] copyOfRange(long[] a, int from, int to) {
    return copy(a, from, new long[lengthOfRange(a.length, from, to)]);
  }

  public static float[] copyOfRange(float[] a, int from, int to) {
    return copy(a, from, new float[lengthOfRange(a.length, from, to)]);
  }

  public static double[] copyOfRange(double[] a, int from, int to) {
    return copy(a, from, new double[lengthOfRange(a.length, from, to)]);
  }

  public static boolean[] copyOfRange(boolean[] a, int from, int to) {
    return copy(a, from, new boolean[lengthOfRange(a.length, from, to)]);
  }

  /** Makes the checks of copyOfRange. For an array of references, jopt allocates the copy at the call. */
  public static int lengthOfRange(int length, int from, int to) {
    if (from >= 0 && from <= length && from <= to) return to - from;
    throw from > to ? new IllegalArgumentException() : new ArrayIndexOutOfBoundsException();
  }

  /** Copies as many elements as both arrays have. */
  public static void copyInto(Object[] from, int start, Object[] to) {
    for (int i = 0, rest = from.length - start; i < to.length && i < rest; i++) to[i] = from[start + i];
  }

  private static byte[] copy(byte[] from, int start, byte[] to) {
    for (int i = 0, rest = from.length - start; i < to.length && i < rest; i++) to[i] = from[start + i];
    return to;
  }

  private static short[] copy(short[] from, int start, short[] to) {
    for (int i = 0, rest = from.length - start; i < to.length && i < rest; i++) to[i] = from[start + i];
    return to;
  }

  private static char[] copy(char[] from, int start, char[] to) {
    for (int i = 0, rest = from.length - start; i < to.length && i < rest; i++) to[i] = from[start + i];
    return to;
  }

  private static int[] copy(int[] from, int start, int[] to) {
    for (int i = 0, rest = from.length - start; i < to.length && i < rest; i++) to[i] = from[start + i];
    return to;
  }

  private static long[] copy(long[] from, int start, long[] to) {
    for (int i = 0, rest = from.length - start; i < to.length && i < rest; i++) to[i] = from[start + i];
    return to;
  }

  private static float[] copy(float[] from, int start, float[] to) {
    for (int i = 0, rest = from.length - start; i < to.length && i < rest; i++) to[i] = from[start + i];
    return to;
  }

  private static double[] copy(double[] from, int start, double[] to) {
    for (int i = 0, rest = from.length - start; i < to.length && i < rest; i++) to[i] = from[start + i];
    return to;
  }

  private static boolean[] copy(boolean[] from, int start, boolean[] to) {
    for (int i = 0, rest = from.length - start; i < to.length && i < rest; i++) to[i] = from[start + i];
    return to;
  }

  // Comparing, hashing and printing

  public static boolean equals(byte[] a, byte[] b) {
    if (a == b) return true;
    if (a == null || b == null || a.length != b.length) return false;
    for (int i = 0; i < a.length; i++) if (a[i] != b[i]) return false;
    return true;
  }

  public static boolean equals(short[] a, short[] b) {
    if (a == b) return true;
    if (a == null || b == null || a.length != b.length) return false;
    for (int i = 0; i < a.length; i++) if (a[i] != b[i]) return false;
    return true;
  }

  public static boolean equals(char[] a, char[] b) {
    if (a == b) return true;
    if (a == null || b == null || a.length != b.length) return false;
    for (int i = 0; i < a.length; i++) if (a[i] != b[i]) return false;
    return true;
  }

  public static boolean equals(int[] a, int[] b) {
    if (a == b) return true;
    if (a == null || b == null || a.length != b.length) return false;
    for (int i = 0; i < a.length; i++) if (a[i] != b[i]) return false;
    return true;
  }

  public static boolean equals(long[] a, long[] b) {
    if (a == b) return true;
    if (a == null || b == null || a.length != b.length) return false;
    for (int i = 0; i < a.length; i++) if (a[i] != b[i]) return false;
    return true;
  }

  public static boolean equals(float[] a, float[] b) {
    if (a == b) return true;
    if (a == null || b == null || a.length != b.length) return false;
    for (int i = 0; i < a.length; i++) if (FloatMethods.rank(a[i]) != FloatMethods.rank(b[i])) return false;
    return true;
  }

  public static boolean equals(double[] a, double[] b) {
    if (a == b) return true;
    if (a == null || b == null || a.length != b.length) return false;
    for (int i = 0; i < a.length; i++) if (DoubleMethods.rank(a[i]) != DoubleMethods.rank(b[i])) return false;
    return true;
  }

  public static boolean equals(boolean[] a, boolean[] b) {
    if (a == b) return true;
    if (a == null || b == null || a.length != b.length) return false;
    for (int i = 0; i < a.length; i++) if (a[i] != b[i]) return false;
    return true;
  }

  public static boolean equals(Object[] a, Object[] b) {
    if (a == b) return true;
    if (a == null || b == null || a.length != b.length) return false;
    for (int i = 0; i < a.length; i++) if (!ObjectsMethods.equals(a[i], b[i])) return false;
    return true;
  }

  public static int hashCode(byte[] a) {
    if (a == null) return 0;
    int hash = 1;
    for (byte element : a) hash = 31 * hash + element;
    return hash;
  }

  public static int hashCode(short[] a) {
    if (a == null) return 0;
    int hash = 1;
    for (short element : a) hash = 31 * hash + element;
    return hash;
  }

  public static int hashCode(char[] a) {
    if (a == null) return 0;
    int hash = 1;
    for (char element : a) hash = 31 * hash + element;
    return hash;
  }

  public static int hashCode(int[] a) {
    if (a == null) return 0;
    int hash = 1;
    for (int element : a) hash = 31 * hash + element;
    return hash;
  }

  public static int hashCode(long[] a) {
    if (a == null) return 0;
    int hash = 1;
    for (long element : a) hash = 31 * hash + LongMethods.hashCode(element);
    return hash;
  }

  public static int hashCode(float[] a) {
    if (a == null) return 0;
    int hash = 1;
    for (float element : a) hash = 31 * hash + FloatMethods.hashCode(element);
    return hash;
  }

  public static int hashCode(double[] a) {
    if (a == null) return 0;
    int hash = 1;
    for (double element : a) hash = 31 * hash + DoubleMethods.hashCode(element);
    return hash;
  }

  public static int hashCode(boolean[] a) {
    if (a == null) return 0;
    int hash = 1;
    for (boolean element : a) hash = 31 * hash + BooleanMethods.hashCode(element);
    return hash;
  }

  public static int hashCode(Object[] a) {
    if (a == null) return 0;
    int hash = 1;
    for (Object element : a) hash = 31 * hash + ObjectsMethods.hashCode(element);
    return hash;
  }

  public static String toString(byte[] a) {
    if (a == null) return "null";
    StringBuilder text = new StringBuilder().append('[');
    for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
    return text.append(']').toString();
  }

  public static String toString(short[] a) {
    if (a == null) return "null";
    StringBuilder text = new StringBuilder().append('[');
    for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
    return text.append(']').toString();
  }

  public static String toString(char[] a) {
    if (a == null) return "null";
    StringBuilder text = new StringBuilder().append('[');
    for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
    return text.append(']').toString();
  }

  public static String toString(int[] a) {
    if (a == null) return "null";
    StringBuilder text = new StringBuilder().append('[');
    for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
    return text.append(']').toString();
  }

  public static String toString(long[] a) {
    if (a == null) return "null";
    StringBuilder text = new StringBuilder().append('[');
    for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
    return text.append(']').toString();
  }

  public static String toString(float[] a) {
    if (a == null) return "null";
    StringBuilder text = new StringBuilder().append('[');
    for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
    return text.append(']').toString();
  }

  public static String toString(double[] a) {
    if (a == null) return "null";
    StringBuilder text = new StringBuilder().append('[');
    for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
    return text.append(']').toString();
  }

  public static String toString(boolean[] a) {
    if (a == null) return "null";
    StringBuilder text = new StringBuilder().append('[');
    for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
    return text.append(']').toString();
  }

  public static String toString(Object[] a) {
    if (a == null) return "null";
    StringBuilder text = new StringBuilder().append('[');
    for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]);
    return text.append(']').toString();
  }

  // Sorting. Primitives take heapsort, which needs n log n steps at worst, no memory and no recursion. The steps down
  // to n build the heap, and each later one moves its top behind it. `levels` only makes the loop's bound evident.

  public static void sort(byte[] a) { sort(a, 0, a.length); }
  public static void sort(short[] a) { sort(a, 0, a.length); }
  public static void sort(char[] a) { sort(a, 0, a.length); }
  public static void sort(int[] a) { sort(a, 0, a.length); }
  public static void sort(long[] a) { sort(a, 0, a.length); }
  public static void sort(float[] a) { sort(a, 0, a.length); }
  public static void sort(double[] a) { sort(a, 0, a.length); }
  public static void sort(Object[] a) { sort(a, 0, a.length, null); }
  public static void sort(Object[] a, int from, int to) { sort(a, from, to, null); }
  public static <T> void sort(T[] a, Comparator<? super T> order) { sort(a, 0, a.length, order); }

  public static void sort(byte[] a, int from, int to) {
    for (int n = checkedLength(a.length, from, to), step = n + (n >> 1) - 1; step > 0; step--) {
      int size = step < n ? step : n, hole = from + step - size, last = from + size - 1;
      byte sinking = a[step < n ? last + 1 : hole];
      if (step < n) a[last + 1] = a[from];
      for (int levels = size; levels > 1; levels >>= 1) {
        int child = hole + hole - from + 1;
        if (child > last) break;
        if (child < last && a[child] < a[child + 1]) child++;
        if (a[child] < sinking) break;
        a[hole] = a[child];
        hole = child;
      }
      a[hole] = sinking;
    }
  }

  public static void sort(short[] a, int from, int to) {
    for (int n = checkedLength(a.length, from, to), step = n + (n >> 1) - 1; step > 0; step--) {
      int size = step < n ? step : n, hole = from + step - size, last = from + size - 1;
      short sinking = a[step < n ? last + 1 : hole];
      if (step < n) a[last + 1] = a[from];
      for (int levels = size; levels > 1; levels >>= 1) {
        int child = hole + hole - from + 1;
        if (child > last) break;
        if (child < last && a[child] < a[child + 1]) child++;
        if (a[child] < sinking) break;
        a[hole] = a[child];
        hole = child;
      }
      a[hole] = sinking;
    }
  }

  public static void sort(char[] a, int from, int to) {
    for (int n = checkedLength(a.length, from, to), step = n + (n >> 1) - 1; step > 0; step--) {
      int size = step < n ? step : n, hole = from + step - size, last = from + size - 1;
      char sinking = a[step < n ? last + 1 : hole];
      if (step < n) a[last + 1] = a[from];
      for (int levels = size; levels > 1; levels >>= 1) {
        int child = hole + hole - from + 1;
        if (child > last) break;
        if (child < last && a[child] < a[child + 1]) child++;
        if (a[child] < sinking) break;
        a[hole] = a[child];
        hole = child;
      }
      a[hole] = sinking;
    }
  }

  public static void sort(int[] a, int from, int to) {
    for (int n = checkedLength(a.length, from, to), step = n + (n >> 1) - 1; step > 0; step--) {
      int size = step < n ? step : n, hole = from + step - size, last = from + size - 1;
      int sinking = a[step < n ? last + 1 : hole];
      if (step < n) a[last + 1] = a[from];
      for (int levels = size; levels > 1; levels >>= 1) {
        int child = hole + hole - from + 1;
        if (child > last) break;
        if (child < last && a[child] < a[child + 1]) child++;
        if (a[child] < sinking) break;
        a[hole] = a[child];
        hole = child;
      }
      a[hole] = sinking;
    }
  }

  public static void sort(long[] a, int from, int to) {
    for (int n = checkedLength(a.length, from, to), step = n + (n >> 1) - 1; step > 0; step--) {
      int size = step < n ? step : n, hole = from + step - size, last = from + size - 1;
      long sinking = a[step < n ? last + 1 : hole];
      if (step < n) a[last + 1] = a[from];
      for (int levels = size; levels > 1; levels >>= 1) {
        int child = hole + hole - from + 1;
        if (child > last) break;
        if (child < last && a[child] < a[child + 1]) child++;
        if (a[child] < sinking) break;
        a[hole] = a[child];
        hole = child;
      }
      a[hole] = sinking;
    }
  }

  public static void sort(float[] a, int from, int to) {
    for (int n = checkedLength(a.length, from, to), step = n + (n >> 1) - 1; step > 0; step--) {
      int size = step < n ? step : n, hole = from + step - size, last = from + size - 1;
      float sinking = a[step < n ? last + 1 : hole];
      if (step < n) a[last + 1] = a[from];
      for (int levels = size; levels > 1; levels >>= 1) {
        int child = hole + hole - from + 1;
        if (child > last) break;
        if (child < last && FloatMethods.rank(a[child]) < FloatMethods.rank(a[child + 1])) child++;
        if (FloatMethods.rank(a[child]) < FloatMethods.rank(sinking)) break;
        a[hole] = a[child];
        hole = child;
      }
      a[hole] = sinking;
    }
  }

  public static void sort(double[] a, int from, int to) {
    for (int n = checkedLength(a.length, from, to), step = n + (n >> 1) - 1; step > 0; step--) {
      int size = step < n ? step : n, hole = from + step - size, last = from + size - 1;
      double sinking = a[step < n ? last + 1 : hole];
      if (step < n) a[last + 1] = a[from];
      for (int levels = size; levels > 1; levels >>= 1) {
        int child = hole + hole - from + 1;
        if (child > last) break;
        if (child < last && DoubleMethods.rank(a[child]) < DoubleMethods.rank(a[child + 1])) child++;
        if (DoubleMethods.rank(a[child]) < DoubleMethods.rank(sinking)) break;
        a[hole] = a[child];
        hole = child;
      }
      a[hole] = sinking;
    }
  }

  /** Binary insertion is stable, needs no memory, and makes few of the costly comparisons. */
  public static <T> void sort(T[] a, int from, int to, Comparator<? super T> order) {
    for (int sorted = 1, n = checkedLength(a.length, from, to); sorted < n; sorted++) {
      T next = a[from + sorted];
      int place = 0;
      for (int span = sorted; span > 0; span >>= 1) {
        if (compare(next, a[from + place + (span >> 1)], order) >= 0) place += span - (span >> 1);
      }
      for (int i = sorted; i > place; i--) a[from + i] = a[from + i - 1];
      a[from + place] = next;
    }
  }

  // Searching. `span` only makes the loop's bound evident.

  public static int binarySearch(byte[] a, byte key) { return binarySearch(a, 0, a.length, key); }
  public static int binarySearch(short[] a, short key) { return binarySearch(a, 0, a.length, key); }
  public static int binarySearch(char[] a, char key) { return binarySearch(a, 0, a.length, key); }
  public static int binarySearch(int[] a, int key) { return binarySearch(a, 0, a.length, key); }
  public static int binarySearch(long[] a, long key) { return binarySearch(a, 0, a.length, key); }
  public static int binarySearch(float[] a, float key) { return binarySearch(a, 0, a.length, key); }
  public static int binarySearch(double[] a, double key) { return binarySearch(a, 0, a.length, key); }
  public static int binarySearch(Object[] a, Object key) { return binarySearch(a, 0, a.length, key, null); }

  public static int binarySearch(Object[] a, int from, int to, Object key) {
    return binarySearch(a, from, to, key, null);
  }

  public static <T> int binarySearch(T[] a, T key, Comparator<? super T> order) {
    return binarySearch(a, 0, a.length, key, order);
  }

  public static int binarySearch(byte[] a, int from, int to, byte key) {
    for (int span = checkedLength(a.length, from, to); span > 0 && from < to; span >>= 1) {
      int middle = (from + to - 1) >>> 1;
      if (a[middle] < key) from = middle + 1;
      else if (a[middle] > key) to = middle;
      else return middle;
    }
    return ~from;
  }

  public static int binarySearch(short[] a, int from, int to, short key) {
    for (int span = checkedLength(a.length, from, to); span > 0 && from < to; span >>= 1) {
      int middle = (from + to - 1) >>> 1;
      if (a[middle] < key) from = middle + 1;
      else if (a[middle] > key) to = middle;
      else return middle;
    }
    return ~from;
  }

  public static int binarySearch(char[] a, int from, int to, char key) {
    for (int span = checkedLength(a.length, from, to); span > 0 && from < to; span >>= 1) {
      int middle = (from + to - 1) >>> 1;
      if (a[middle] < key) from = middle + 1;
      else if (a[middle] > key) to = middle;
      else return middle;
    }
    return ~from;
  }

  public static int binarySearch(int[] a, int from, int to, int key) {
    for (int span = checkedLength(a.length, from, to); span > 0 && from < to; span >>= 1) {
      int middle = (from + to - 1) >>> 1;
      if (a[middle] < key) from = middle + 1;
      else if (a[middle] > key) to = middle;
      else return middle;
    }
    return ~from;
  }

  public static int binarySearch(long[] a, int from, int to, long key) {
    for (int span = checkedLength(a.length, from, to); span > 0 && from < to; span >>= 1) {
      int middle = (from + to - 1) >>> 1;
      if (a[middle] < key) from = middle + 1;
      else if (a[middle] > key) to = middle;
      else return middle;
    }
    return ~from;
  }

  public static int binarySearch(float[] a, int from, int to, float key) {
    for (int span = checkedLength(a.length, from, to); span > 0 && from < to; span >>= 1) {
      int middle = (from + to - 1) >>> 1, sign = FloatMethods.compare(a[middle], key);
      if (sign < 0) from = middle + 1;
      else if (sign > 0) to = middle;
      else return middle;
    }
    return ~from;
  }

  public static int binarySearch(double[] a, int from, int to, double key) {
    for (int span = checkedLength(a.length, from, to); span > 0 && from < to; span >>= 1) {
      int middle = (from + to - 1) >>> 1, sign = DoubleMethods.compare(a[middle], key);
      if (sign < 0) from = middle + 1;
      else if (sign > 0) to = middle;
      else return middle;
    }
    return ~from;
  }

  public static <T> int binarySearch(T[] a, int from, int to, T key, Comparator<? super T> order) {
    for (int span = checkedLength(a.length, from, to); span > 0 && from < to; span >>= 1) {
      int middle = (from + to - 1) >>> 1, sign = compare(a[middle], key, order);
      if (sign < 0) from = middle + 1;
      else if (sign > 0) to = middle;
      else return middle;
    }
    return ~from;
  }

  private static <T> int compare(T a, T b, Comparator<? super T> order) {
    return order == null ? ComparatorMethods.compareNaturally(a, b) : order.compare(a, b);
  }

  /** Loops count to this result, because jopt knows that it is at most the array's length. */
  private static int checkedLength(int length, int from, int to) {
    if (from >= 0 && to <= length && from <= to) return to - from;
    throw from > to ? new IllegalArgumentException() : new ArrayIndexOutOfBoundsException();
  }
}
