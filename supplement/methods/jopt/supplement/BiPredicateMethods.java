package jopt.supplement;

import java.util.function.BiPredicate;

public final class BiPredicateMethods {
  public static <T, U> BiPredicate<T, U> and(BiPredicate<T, U> first, BiPredicate<? super T, ? super U> second) {
    return new And<>(first, second);
  }

  public static <T, U> BiPredicate<T, U> or(BiPredicate<T, U> first, BiPredicate<? super T, ? super U> second) {
    return new Or<>(first, second);
  }

  public static <T, U> BiPredicate<T, U> negate(BiPredicate<T, U> condition) { return new Not<>(condition); }

  static final class And<T, U> implements BiPredicate<T, U> {
    final BiPredicate<T, U> first;
    final BiPredicate<? super T, ? super U> second;

    And(BiPredicate<T, U> first, BiPredicate<? super T, ? super U> second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public boolean test(T t, U u) { return first.test(t, u) && second.test(t, u); }
  }

  static final class Or<T, U> implements BiPredicate<T, U> {
    final BiPredicate<T, U> first;
    final BiPredicate<? super T, ? super U> second;

    Or(BiPredicate<T, U> first, BiPredicate<? super T, ? super U> second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public boolean test(T t, U u) { return first.test(t, u) || second.test(t, u); }
  }

  static final class Not<T, U> implements BiPredicate<T, U> {
    final BiPredicate<? super T, ? super U> condition;

    Not(BiPredicate<? super T, ? super U> condition) {
      if (condition == null) throw new NullPointerException();
      this.condition = condition;
    }

    @Override public boolean test(T t, U u) { return !condition.test(t, u); }
  }
}
