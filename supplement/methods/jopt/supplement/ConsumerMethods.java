package jopt.supplement;

import java.util.function.Consumer;

public final class ConsumerMethods {
  public static <T> Consumer<T> andThen(Consumer<T> first, Consumer<? super T> second) {
    return new Both<>(first, second);
  }

  static final class Both<T> implements Consumer<T> {
    final Consumer<T> first;
    final Consumer<? super T> second;

    Both(Consumer<T> first, Consumer<? super T> second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public void accept(T t) {
      first.accept(t);
      second.accept(t);
    }
  }
}
