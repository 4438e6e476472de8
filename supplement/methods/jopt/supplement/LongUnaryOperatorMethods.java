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
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public long applyAsLong(long x) { return second.applyAsLong(first.applyAsLong(x)); }
  }
}
