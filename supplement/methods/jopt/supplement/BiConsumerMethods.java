package jopt.supplement;

import java.util.function.BiConsumer;

public final class BiConsumerMethods {
  public static <T, U> BiConsumer<T, U> andThen(BiConsumer<T, U> first, BiConsumer<? super T, ? super U> second) {
    return new Both<>(first, second);
  }

  static final class Both<T, U> implements BiConsumer<T, U> {
    final BiConsumer<T, U> first;
    final BiConsumer<? super T, ? super U> second;

    Both(BiConsumer<T, U> first, BiConsumer<? super T, ? super U> second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public void accept(T t, U u) {
      first.accept(t, u);
      second.accept(t, u);
    }
  }
}
