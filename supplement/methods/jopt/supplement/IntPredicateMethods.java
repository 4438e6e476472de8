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
      this.first = ObjectsMethods.requireNonNull(first);
      this.second = ObjectsMethods.requireNonNull(second);
    }

    @Override public boolean test(int x) { return first.test(x) && second.test(x); }
  }

  static final class Or implements IntPredicate {
    final IntPredicate first;
    final IntPredicate second;

    Or(IntPredicate first, IntPredicate second) {
      this.first = ObjectsMethods.requireNonNull(first);
      this.second = ObjectsMethods.requireNonNull(second);
    }

    @Override public boolean test(int x) { return first.test(x) || second.test(x); }
  }

  static final class Not implements IntPredicate {
    final IntPredicate condition;

    Not(IntPredicate condition) {
      this.condition = ObjectsMethods.requireNonNull(condition);
    }

    @Override public boolean test(int x) { return !condition.test(x); }
  }
}
