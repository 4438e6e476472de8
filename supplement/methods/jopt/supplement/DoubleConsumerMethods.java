package jopt.supplement;

import java.util.function.DoubleConsumer;

public final class DoubleConsumerMethods {
  public static DoubleConsumer andThen(DoubleConsumer first, DoubleConsumer second) { return new Both(first, second); }

  static final class Both implements DoubleConsumer {
    final DoubleConsumer first;
    final DoubleConsumer second;

    Both(DoubleConsumer first, DoubleConsumer second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public void accept(double x) {
      first.accept(x);
      second.accept(x);
    }
  }
}
