package jopt.supplement;

import java.util.function.LongPredicate;

public final class LongPredicateMethods {
  public static LongPredicate and(LongPredicate first, LongPredicate second) { return new And(first, second); }
  public static LongPredicate or(LongPredicate first, LongPredicate second) { return new Or(first, second); }
  public static LongPredicate negate(LongPredicate condition) { return new Not(condition); }

  static final class And implements LongPredicate {
    final LongPredicate first;
    final LongPredicate second;

    And(LongPredicate first, LongPredicate second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public boolean test(long x) { return first.test(x) && second.test(x); }
  }

  static final class Or implements LongPredicate {
    final LongPredicate first;
    final LongPredicate second;

    Or(LongPredicate first, LongPredicate second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public boolean test(long x) { return first.test(x) || second.test(x); }
  }

  static final class Not implements LongPredicate {
    final LongPredicate condition;

    Not(LongPredicate condition) {
      if (condition == null) throw new NullPointerException();
      this.condition = condition;
    }

    @Override public boolean test(long x) { return !condition.test(x); }
  }
}
