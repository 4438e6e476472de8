package jopt.supplement;

import java.util.function.DoublePredicate;

public final class DoublePredicateMethods {
  public static DoublePredicate and(DoublePredicate first, DoublePredicate second) { return new And(first, second); }
  public static DoublePredicate or(DoublePredicate first, DoublePredicate second) { return new Or(first, second); }
  public static DoublePredicate negate(DoublePredicate condition) { return new Not(condition); }

  static final class And implements DoublePredicate {
    final DoublePredicate first;
    final DoublePredicate second;

    And(DoublePredicate first, DoublePredicate second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public boolean test(double x) { return first.test(x) && second.test(x); }
  }

  static final class Or implements DoublePredicate {
    final DoublePredicate first;
    final DoublePredicate second;

    Or(DoublePredicate first, DoublePredicate second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public boolean test(double x) { return first.test(x) || second.test(x); }
  }

  static final class Not implements DoublePredicate {
    final DoublePredicate condition;

    Not(DoublePredicate condition) {
      if (condition == null) throw new NullPointerException();
      this.condition = condition;
    }

    @Override public boolean test(double x) { return !condition.test(x); }
  }
}
