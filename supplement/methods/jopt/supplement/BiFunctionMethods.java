package jopt.supplement;

import java.util.function.BiFunction;
import java.util.function.Function;

public final class BiFunctionMethods {
  public static <T, U, R, V> BiFunction<T, U, V> andThen(
      BiFunction<T, U, R> first, Function<? super R, ? extends V> second) {
    return new Chain<>(first, second);
  }

  static final class Chain<T, U, M, R> implements BiFunction<T, U, R> {
    final BiFunction<T, U, M> first;
    final Function<? super M, ? extends R> second;

    Chain(BiFunction<T, U, M> first, Function<? super M, ? extends R> second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public R apply(T t, U u) { return second.apply(first.apply(t, u)); }
  }
}
