package jopt.supplement;

import java.util.Comparator;
import java.util.function.Supplier;

public final class ObjectsMethods {
  public static boolean isNull(Object o) { return o == null; }
  public static boolean nonNull(Object o) { return o != null; }
  public static boolean equals(Object a, Object b) { return a == b || a != null && a.equals(b); }
  public static int hashCode(Object o) { return o == null ? 0 : o.hashCode(); }
  public static int hash(Object... values) { return ArraysMethods.hashCode(values); }
  public static String toString(Object o) { return o == null ? "null" : o.toString(); }
  public static String toString(Object o, String fallback) { return o == null ? fallback : o.toString(); }
  public static <T> int compare(T a, T b, Comparator<? super T> order) { return a == b ? 0 : order.compare(a, b); }

  public static <T> T requireNonNull(T o) {
    if (o == null) throw new NullPointerException();
    return o;
  }

  public static <T> T requireNonNull(T o, String message) {
    if (o == null) throw new NullPointerException(message);
    return o;
  }

  public static <T> T requireNonNull(T o, Supplier<String> message) {
    if (o == null) throw new NullPointerException(message == null ? null : message.get());
    return o;
  }

  public static <T> T requireNonNullElse(T o, T fallback) { return o != null ? o : requireNonNull(fallback); }

  public static <T> T requireNonNullElseGet(T o, Supplier<? extends T> fallback) {
    return o != null ? o : requireNonNull(fallback.get());
  }

  public static int checkIndex(int index, int length) {
    if (index < 0 || index >= length) throw new IndexOutOfBoundsException();
    return index;
  }

  public static int checkFromToIndex(int from, int to, int length) {
    if (from < 0 || from > to || to > length) throw new IndexOutOfBoundsException();
    return from;
  }

  public static int checkFromIndexSize(int from, int size, int length) {
    if (from < 0 || size < 0 || from > length || size > length - from) throw new IndexOutOfBoundsException();
    return from;
  }

  public static long checkIndex(long index, long length) {
    if (index < 0 || index >= length) throw new IndexOutOfBoundsException();
    return index;
  }

  public static long checkFromToIndex(long from, long to, long length) {
    if (from < 0 || from > to || to > length) throw new IndexOutOfBoundsException();
    return from;
  }

  public static long checkFromIndexSize(long from, long size, long length) {
    if (from < 0 || size < 0 || from > length || size > length - from) throw new IndexOutOfBoundsException();
    return from;
  }
}
