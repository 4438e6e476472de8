package jopt.supplement;

import java.util.function.LongConsumer;

public final class LongConsumerMethods {
  public static LongConsumer andThen(LongConsumer first, LongConsumer second) { return new Both(first, second); }

  static final class Both implements LongConsumer {
    final LongConsumer first;
    final LongConsumer second;

    Both(LongConsumer first, LongConsumer second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public void accept(long x) {
      first.accept(x);
      second.accept(x);
    }
  }
}
