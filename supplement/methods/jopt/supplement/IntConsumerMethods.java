package jopt.supplement;

import java.util.function.IntConsumer;

public final class IntConsumerMethods {
  public static IntConsumer andThen(IntConsumer first, IntConsumer second) { return new Both(first, second); }

  static final class Both implements IntConsumer {
    final IntConsumer first;
    final IntConsumer second;

    Both(IntConsumer first, IntConsumer second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public void accept(int x) {
      first.accept(x);
      second.accept(x);
    }
  }
}
