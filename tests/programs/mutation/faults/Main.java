package faults;

/** Methods whose result depends on an alias, or on whether and when they fault. */
public class Main {
  static class Cell {
    int value;
    final int counted() { s++; return value; }
  }

  static class Lazy {
    static { s += 1000; }
    static int twice(int x) { return x + x; }
  }

  static int s, t;

  static int mUnusedElement(int[] a, int i) { int unused = a[i]; return i; }
  static int mUnusedField(Cell cell) { int unused = cell.value; return 1; }
  static int mUnusedQuotient(int x, int y) { int unused = x / y; return x; }
  static int mUnusedAfterLength(int[] a, int i) { int length = a.length; int unused = a[i]; return length; }
  static int mAlias(Cell a, Cell b) { a.value = 1; b.value = 2; return a.value; }
  static int mTwoStores(Cell a, Cell b) { a.value = 3; int old = b.value; b.value = 4; return old; }
  static int mBothStores(int[] a, int i) { if (a.length > 3) { a[i & 1] = s; a[i >> 1 & 1] = i; } return 0; }
  static int mStoreFirst(int x, int y) { t = 1; int quotient = x / y; t = 2; return quotient; }
  static int mCounted(Cell cell) { return cell.counted(); }
  static int mLazy(int x) { return Lazy.twice(x); }
  static int quotient(int x, int y) { return x / y; }
  static int depth(int n) { return n <= 0 ? t : depth(n - 1) + 1; }
  static void bump(int n) { if (n > 0) bump(n - 1); else t++; }
  static int mSeenByCallee(int x) { t = x; int seen = depth(2); t = 0; return seen; }
  static int mChangedByCallee() { int old = t; bump(2); return t - old; }
  static int mCaught(int x, int y) { try { return quotient(x, y); } catch (ArithmeticException e) { return -1; } }

  static int mOtherPath(int[] a, int i) {
    if (i < 1) s += a[i]; else { int unused = a[i]; }
    if (i > 1) t += a[i]; else { int unused = a[i]; }
    return i;
  }

  static int mGuarded(Cell cell, int x, int y) {
    int sum = 0;
    for (int i = 0; i < x + 20; i++) {
      if (y != 0) sum += x / y;
      if (cell != null) sum += cell.value;
    }
    return sum;
  }

  static int mTwoHandlers(int x, int y) {
    try { x = 7 / x; } catch (ArithmeticException e) { return 1; }
    try { y = 7 / y; } catch (ArithmeticException e) { return 2; }
    return x + y;
  }

  static int mOldValue(int x) {
    int old = t;
    t = x;
    if (x == 2) return old;
    return 0;
  }

  static int call(int method, int x, int y, Cell a, Cell b, int[] array) {
    switch (method) {
      case 0: return mUnusedElement(array, x);
      case 1: return mUnusedField(a);
      case 2: return mUnusedQuotient(x, y);
      case 3: return mUnusedAfterLength(array, x);
      case 4: return mAlias(a, b);
      case 5: return mTwoStores(a, b);
      case 6: return mBothStores(array, x);
      case 7: return mStoreFirst(x, y);
      case 8: return mCounted(a);
      case 9: return mLazy(x);
      case 10: return mSeenByCallee(x);
      case 11: return mChangedByCallee();
      case 12: return mCaught(x, y);
      case 13: return mOtherPath(array, x);
      case 14: return mGuarded(a, x, y);
      case 15: return mTwoHandlers(x, y);
      default: return mOldValue(x);
    }
  }

  public static int run(int x, int y, long unused) {
    Cell first = new Cell();
    Cell second = (y & 1) == 0 ? first : new Cell();
    int[] array = {1, 2, 3, 4};
    int sum = 0;
    for (int method = 0; method < 17; method++) {
      try {
        sum += call(method, x, y, x == 3 ? null : first, second, array);
      } catch (RuntimeException e) {
        sum += 99;
      }
      sum = sum * 31 + s + 3 * t + 5 * first.value + 7 * array[0] + 11 * array[1];
    }
    return sum;
  }

  public static int probe() {
    int sum = 0;
    for (int i = 0; i < 28; i++) sum = sum * 31 + run(i % 7 - 1, i / 7 - 1, 0);
    return sum;
  }

  public static void main(String[] args) { probe(); }
}
