package jopt.supplement;

import java.util.function.DoubleUnaryOperator;

public final class DoubleUnaryOperatorMethods {
  public static DoubleUnaryOperator identity() { return new Identity(); }

  public static DoubleUnaryOperator andThen(DoubleUnaryOperator first, DoubleUnaryOperator second) {
    return new Chain(first, second);
  }

  public static DoubleUnaryOperator compose(DoubleUnaryOperator second, DoubleUnaryOperator first) {
    return new Chain(first, second);
  }

  static final class Identity implements DoubleUnaryOperator {
    @Override public double applyAsDouble(double x) { return x; }
  }

  static final class Chain implements DoubleUnaryOperator {
    final DoubleUnaryOperator first;
    final DoubleUnaryOperator second;

    Chain(DoubleUnaryOperator first, DoubleUnaryOperator second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public double applyAsDouble(double x) { return second.applyAsDouble(first.applyAsDouble(x)); }
  }
}
