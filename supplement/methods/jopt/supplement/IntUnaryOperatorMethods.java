package jopt.supplement;

import java.util.function.IntUnaryOperator;

public final class IntUnaryOperatorMethods {
  public static IntUnaryOperator identity() { return new Identity(); }

  public static IntUnaryOperator andThen(IntUnaryOperator first, IntUnaryOperator second) {
    return new Chain(first, second);
  }

  public static IntUnaryOperator compose(IntUnaryOperator second, IntUnaryOperator first) {
    return new Chain(first, second);
  }

  static final class Identity implements IntUnaryOperator {
    @Override public int applyAsInt(int x) { return x; }
  }

  static final class Chain implements IntUnaryOperator {
    final IntUnaryOperator first;
    final IntUnaryOperator second;

    Chain(IntUnaryOperator first, IntUnaryOperator second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public int applyAsInt(int x) { return second.applyAsInt(first.applyAsInt(x)); }
  }
}
