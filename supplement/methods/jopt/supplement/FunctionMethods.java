package jopt.supplement;

import java.util.function.Function;

public final class FunctionMethods {
  public static <T> Function<T, T> identity() { return UnaryOperatorMethods.identity(); }

  public static <T, R, V> Function<T, V> andThen(Function<T, R> first, Function<? super R, ? extends V> second) {
    return new Chain<>(first, second);
  }

  public static <T, R, V> Function<V, R> compose(Function<T, R> second, Function<? super V, ? extends T> first) {
    return new Chain<>(first, second);
  }

  static final class Chain<T, M, R> implements Function<T, R> {
    final Function<? super T, ? extends M> first;
    final Function<? super M, ? extends R> second;

    Chain(Function<? super T, ? extends M> first, Function<? super M, ? extends R> second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public R apply(T t) { return second.apply(first.apply(t)); }
  }
}
