package jopt.supplement;

import java.util.Comparator;
import java.util.function.BinaryOperator;

public final class BinaryOperatorMethods {
  public static <T> BinaryOperator<T> minBy(Comparator<? super T> order) { return new Least<>(order); }
  public static <T> BinaryOperator<T> maxBy(Comparator<? super T> order) { return new Greatest<>(order); }

  static final class Least<T> implements BinaryOperator<T> {
    final Comparator<? super T> order;

    Least(Comparator<? super T> order) {
      if (order == null) throw new NullPointerException();
      this.order = order;
    }

    @Override public T apply(T a, T b) { return order.compare(a, b) <= 0 ? a : b; }
  }

  static final class Greatest<T> implements BinaryOperator<T> {
    final Comparator<? super T> order;

    Greatest(Comparator<? super T> order) {
      if (order == null) throw new NullPointerException();
      this.order = order;
    }

    @Override public T apply(T a, T b) { return order.compare(a, b) >= 0 ? a : b; }
  }
}
