package numbers;

/** Idioms of firmware that the generators seldom write, on the values at which they turn. */
public class Main {
  static class Shape { int size; }
  static class Square extends Shape {}

  static final int[] samples = {
    0, 1, -1, 7, 9, 10, 11, -10, 200, 255, 500, 0x8000, 0x1234ffff, -0x4321, 1 << 31, ~(1 << 31)};
  static final int[] table = new int[64];
  static final Square square = new Square();
  static int s;

  static int mClamp(int x) { if (x > 255) x = 255; if (x < 0) x = 0; return x; }
  static int mByte(int x) { return (byte) (x & 255); }
  static int mChar(int x) { return (char) x; }
  static int mDigit(int x) { return x >= 0 && x <= 10 ? x % 10 : -1; }
  static int mAtLeast(int x) { return (x & 255) >= 10 ? 1 : 0; }
  static int mLess(int x, int y) { return x < y ? 1 : 0; }
  static int mSign(int x) { return x >> 20 >> 20; }
  static int mFlip(int x) { return x ^ 12 ^ 10; }
  static int mDivide(int x) { return x / 10 + x % 8; }
  static int mNegative(int x) { return x % 5 < 0 ? 3 : 4; }
  static int mGap(int x, int y) { return (x & 15) - (y & 15) < 0 ? 3 : 4; }
  static int mAbove(int x) { return x > 9 ? (x == 10 ? 3 : 4) : 5; }
  static int mBit(int x) { return (x & 0x8000) != 0 ? 3 : 4; }
  static int mLimit(int x) { return x > -1 ? 3 : 4; }
  static int mScale(int x, int y) { return (int) ((long) x * y >> 24); }
  static int mWide(int x, int y) { return (long) x * 4 < (y & 255) ? 3 : 4; }
  static int mSquare(int x) { Shape shape = x > 0 ? square : null; return shape instanceof Square ? 3 : 4; }

  static int mAgain(int x, int y) {
    if (x < y) s++;
    s += 2;
    if (x < y) s *= 3;
    return s;
  }

  static int mColumn(int width) {
    int sum = 0;
    for (int row = 0; row < 900; row += 3) sum += table[row * width & 63] ^ row; // @WCA loop=300
    return sum;
  }

  static int mFill(int x, int y) {
    for (int i = 0; i < 64; i++) { // @WCA loop=64
      if (x < y) table[i] += i; else table[i] ^= x;
    }
    return table[x & 63];
  }

  static int mPrevious(int x) {
    int old;
    int i = x & 7;
    do { old = i; i += table[i] & 3 | 1; } while (i < 40); // @WCA loop<=40
    return old;
  }

  static int mRotate(int x, int y) {
    int z = 1;
    for (int i = x & 7; i > 0; i--) { int t = x; x = y; y = z; z = t; } // @WCA loop<=7
    return x + 3 * y + 5 * z;
  }

  static int mSwitch(int x) {
    switch (x) {
      case 0: case 1: return 5;
      case 7: case 8: case 9: return 6;
      case 10: case 11: return 7;
      case 200: case 201: return 8;
      default: return 9;
    }
  }

  static void mix(int value) { s = s * 31 + value; }

  static void ofOne(int x) {
    mix(mClamp(x)); mix(mByte(x)); mix(mChar(x)); mix(mDigit(x)); mix(mAtLeast(x)); mix(mSign(x));
    mix(mFlip(x)); mix(mDivide(x)); mix(mNegative(x)); mix(mAbove(x)); mix(mBit(x)); mix(mLimit(x));
    mix(mSquare(x)); mix(mColumn(x)); mix(mPrevious(x)); mix(mSwitch(x));
  }

  static void ofTwo(int x, int y) {
    mix(mLess(x, y)); mix(mGap(x, y)); mix(mScale(x, y)); mix(mWide(x, y)); mix(mAgain(x, y));
    mix(mFill(x, y)); mix(mRotate(x, y));
  }

  public static int run(int x, int y, long unused) { ofOne(x); ofTwo(x, y); return s; }

  public static int probe() {
    for (int i = 0; i < 64; i++) run(samples[i & 15], samples[i * 5 + (i >> 4) * 3 & 15], 0); // @WCA loop=64
    return s;
  }

  public static void main(String[] args) { probe(); }
}
