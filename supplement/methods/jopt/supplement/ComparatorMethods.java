package jopt.supplement;

import java.util.Comparator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

public final class ComparatorMethods {
  public static <T> Comparator<T> naturalOrder() { return new Natural<>(); }
  public static <T> Comparator<T> reverseOrder() { return new Reversed<>(new Natural<T>()); }
  public static <T> Comparator<T> reversed(Comparator<T> order) { return new Reversed<>(order); }
  public static <T> Comparator<T> nullsFirst(Comparator<? super T> order) { return new Nulls<>(-1, order); }
  public static <T> Comparator<T> nullsLast(Comparator<? super T> order) { return new Nulls<>(1, order); }
  public static <T> Comparator<T> comparingInt(ToIntFunction<? super T> key) { return new ByInt<>(key); }
  public static <T> Comparator<T> comparingLong(ToLongFunction<? super T> key) { return new ByLong<>(key); }
  public static <T> Comparator<T> comparingDouble(ToDoubleFunction<? super T> key) { return new ByDouble<>(key); }
  public static <T> Comparator<T> comparing(Function<? super T, ?> key) { return new ByNaturalKey<>(key); }

  public static <T, K> Comparator<T> comparing(Function<? super T, ? extends K> key, Comparator<? super K> order) {
    return new ByKey<>(key, order);
  }

  public static <T> Comparator<T> thenComparing(Comparator<T> first, Comparator<? super T> second) {
    return new Then<>(first, second);
  }

  public static <T> Comparator<T> thenComparing(Comparator<T> first, Function<? super T, ?> key) {
    return new Then<>(first, comparing(key));
  }

  public static <T, K> Comparator<T> thenComparing(
      Comparator<T> first, Function<? super T, ? extends K> key, Comparator<? super K> order) {
    return new Then<>(first, comparing(key, order));
  }

  public static <T> Comparator<T> thenComparingInt(Comparator<T> first, ToIntFunction<? super T> key) {
    return new Then<>(first, comparingInt(key));
  }

  public static <T> Comparator<T> thenComparingLong(Comparator<T> first, ToLongFunction<? super T> key) {
    return new Then<>(first, comparingLong(key));
  }

  public static <T> Comparator<T> thenComparingDouble(Comparator<T> first, ToDoubleFunction<? super T> key) {
    return new Then<>(first, comparingDouble(key));
  }

  @SuppressWarnings("unchecked")
  static int compareNaturally(Object a, Object b) {
    if (a == null || a instanceof Comparable) return ((Comparable<Object>) a).compareTo(b);
    // In JOP's library, these classes do not implement Comparable.
    if (a instanceof Integer) return IntegerMethods.compareTo((Integer) a, (Integer) b);
    if (a instanceof String) return StringMethods.compareTo((String) a, (String) b);
    if (a instanceof Long) return LongMethods.compareTo((Long) a, (Long) b);
    if (a instanceof Character) return CharacterMethods.compareTo((Character) a, (Character) b);
    if (a instanceof Short) return ShortMethods.compareTo((Short) a, (Short) b);
    if (a instanceof Byte) return ByteMethods.compareTo((Byte) a, (Byte) b);
    if (a instanceof Boolean) return BooleanMethods.compareTo((Boolean) a, (Boolean) b);
    if (a instanceof Float) return FloatMethods.compareTo((Float) a, (Float) b);
    throw new ClassCastException();
  }

  static final class Natural<T> implements Comparator<T> {
    @Override public int compare(T a, T b) { return compareNaturally(a, b); }
  }

  static final class Reversed<T> implements Comparator<T> {
    final Comparator<T> order;

    Reversed(Comparator<T> order) {
      if (order == null) throw new NullPointerException();
      this.order = order;
    }

    @Override public int compare(T a, T b) { return order.compare(b, a); }
  }

  static final class Nulls<T> implements Comparator<T> {
    final int side;
    final Comparator<? super T> order;

    Nulls(int side, Comparator<? super T> order) {
      this.side = side;
      this.order = order;
    }

    @Override public int compare(T a, T b) {
      if (a == null) return b == null ? 0 : side;
      if (b == null) return -side;
      return order == null ? 0 : order.compare(a, b);
    }
  }

  static final class Then<T> implements Comparator<T> {
    final Comparator<T> first;
    final Comparator<? super T> second;

    Then(Comparator<T> first, Comparator<? super T> second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public int compare(T a, T b) {
      int sign = first.compare(a, b);
      return sign != 0 ? sign : second.compare(a, b);
    }
  }

  static final class ByKey<T, K> implements Comparator<T> {
    final Function<? super T, ? extends K> key;
    final Comparator<? super K> order;

    ByKey(Function<? super T, ? extends K> key, Comparator<? super K> order) {
      if (key == null || order == null) throw new NullPointerException();
      this.key = key;
      this.order = order;
    }

    @Override public int compare(T a, T b) { return order.compare(key.apply(a), key.apply(b)); }
  }

  static final class ByNaturalKey<T> implements Comparator<T> {
    final Function<? super T, ?> key;

    ByNaturalKey(Function<? super T, ?> key) {
      if (key == null) throw new NullPointerException();
      this.key = key;
    }

    @Override public int compare(T a, T b) { return compareNaturally(key.apply(a), key.apply(b)); }
  }

  static final class ByInt<T> implements Comparator<T> {
    final ToIntFunction<? super T> key;

    ByInt(ToIntFunction<? super T> key) {
      if (key == null) throw new NullPointerException();
      this.key = key;
    }

    @Override public int compare(T a, T b) {
      return IntegerMethods.compare(key.applyAsInt(a), key.applyAsInt(b));
    }
  }

  static final class ByLong<T> implements Comparator<T> {
    final ToLongFunction<? super T> key;

    ByLong(ToLongFunction<? super T> key) {
      if (key == null) throw new NullPointerException();
      this.key = key;
    }

    @Override public int compare(T a, T b) {
      return LongMethods.compare(key.applyAsLong(a), key.applyAsLong(b));
    }
  }

  static final class ByDouble<T> implements Comparator<T> {
    final ToDoubleFunction<? super T> key;

    ByDouble(ToDoubleFunction<? super T> key) {
      if (key == null) throw new NullPointerException();
      this.key = key;
    }

    @Override public int compare(T a, T b) {
      return DoubleMethods.compare(key.applyAsDouble(a), key.applyAsDouble(b));
    }
  }
}
