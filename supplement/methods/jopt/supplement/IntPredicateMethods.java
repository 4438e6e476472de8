package jopt.supplement;

import java.util.function.IntPredicate;

public final class IntPredicateMethods {
  public static IntPredicate and(IntPredicate first, IntPredicate second) { return new And(first, second); }
  public static IntPredicate or(IntPredicate first, IntPredicate second) { return new Or(first, second); }
  public static IntPredicate negate(IntPredicate condition) { return new Not(condition); }

  static final class And implements IntPredicate {
    final IntPredicate first;
    final IntPredicate second;

    And(IntPredicate first, IntPredicate second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public boolean test(int x) { return first.test(x) && second.test(x); }
  }

  static final class Or implements IntPredicate {
    final IntPredicate first;
    final IntPredicate second;

    Or(IntPredicate first, IntPredicate second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public boolean test(int x) { return first.test(x) || second.test(x); }
  }

  static final class Not implements IntPredicate {
    final IntPredicate condition;

    Not(IntPredicate condition) {
      if (condition == null) throw new NullPointerException();
      this.condition = condition;
    }

    @Override public boolean test(int x) { return !condition.test(x); }
  }
}
