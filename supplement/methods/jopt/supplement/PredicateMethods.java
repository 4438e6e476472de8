package jopt.supplement;

import java.util.function.Predicate;

public final class PredicateMethods {
  public static <T> Predicate<T> and(Predicate<T> first, Predicate<? super T> second) {
    return new And<>(first, second);
  }

  public static <T> Predicate<T> or(Predicate<T> first, Predicate<? super T> second) { return new Or<>(first, second); }
  public static <T> Predicate<T> negate(Predicate<T> condition) { return new Not<>(condition); }
  public static <T> Predicate<T> not(Predicate<? super T> condition) { return new Not<>(condition); }
  public static <T> Predicate<T> isEqual(Object target) { return new Equal<>(target); }

  static final class And<T> implements Predicate<T> {
    final Predicate<T> first;
    final Predicate<? super T> second;

    And(Predicate<T> first, Predicate<? super T> second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public boolean test(T t) { return first.test(t) && second.test(t); }
  }

  static final class Or<T> implements Predicate<T> {
    final Predicate<T> first;
    final Predicate<? super T> second;

    Or(Predicate<T> first, Predicate<? super T> second) {
      if (first == null || second == null) throw new NullPointerException();
      this.first = first;
      this.second = second;
    }

    @Override public boolean test(T t) { return first.test(t) || second.test(t); }
  }

  static final class Not<T> implements Predicate<T> {
    final Predicate<? super T> condition;

    Not(Predicate<? super T> condition) {
      if (condition == null) throw new NullPointerException();
      this.condition = condition;
    }

    @Override public boolean test(T t) { return !condition.test(t); }
  }

  static final class Equal<T> implements Predicate<T> {
    final Object target;

    Equal(Object target) {
      this.target = target;
    }

    @Override public boolean test(T t) { return target == null ? t == null : target.equals(t); }
  }
}
