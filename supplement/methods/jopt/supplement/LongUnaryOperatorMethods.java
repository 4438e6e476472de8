package jopt.supplement;

import java.util.function.LongUnaryOperator;

public final class LongUnaryOperatorMethods {
  public static LongUnaryOperator identity() { return new Identity(); }

  public static LongUnaryOperator andThen(LongUnaryOperator first, LongUnaryOperator second) {
    return new Chain(first, second);
  }

  public static LongUnaryOperator compose(LongUnaryOperator second, LongUnaryOperator first) {
    return new Chain(first, second);
  }

  static final class Identity implements LongUnaryOperator {
    @Override public long applyAsLong(long x) { return x; }
  }

  static final class Chain implements LongUnaryOperator {
    final LongUnaryOperator first;
    final LongUnaryOperator second;

    Chain(LongUnaryOperator first, LongUnaryOperator second) {
      this.first = ObjectsMethods.requireNonNull(first);
      this.second = ObjectsMethods.requireNonNull(second);
    }

    @Override public long applyAsLong(long x) { return second.applyAsLong(first.applyAsLong(x)); }
  }
}
