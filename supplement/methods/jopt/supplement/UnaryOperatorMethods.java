package jopt.supplement;

import java.util.function.UnaryOperator;

public final class UnaryOperatorMethods {
  public static <T> UnaryOperator<T> identity() { return new Identity<>(); }

  static final class Identity<T> implements UnaryOperator<T> {
    @Override public T apply(T t) { return t; }
  }
}
