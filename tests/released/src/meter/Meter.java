package meter;

/** Has a flow fact of each kind, and code that the optimizer inlines and expands. */
public class Meter {
  static final int[] SAMPLES = new int[16];
  static volatile int port = 5;
  static int count = 12;

  static int scaled(int raw, int range) {
    switch (range) {
      case 0: return raw / 10;
      case 1: return raw * 3;
      default: return raw;
    }
  }

  static int bits(int word) {
    int found = 0;
    while (word != 0) { // @WCA loop<=8
      word &= word - 1;
      found++;
    }
    return found;
  }

  static int depth(int nodes) { // @WCA recursion <= 5
    return nodes <= 1 ? 1 : 1 + depth(nodes >> 1);
  }

  static int pairs(int limit) {
    int found = 0;
    for (int i = 0; i < 6; i++) {
      for (int j = 0; j < i; j++) { // @WCA loop <= 15 outer
        if (SAMPLES[j] > limit) {
          found += scaled(j, 1); // @WCA count <= 15
        }
      }
    }
    if (limit < -1000) {
      found = found / limit; // @WCA never
    }
    if (limit > 50) {
      found += scaled(found, 0); // @WCA exclusive range
    }
    if (limit < 20) {
      found -= scaled(found, 0); // @WCA exclusive range
    }
    return found;
  }

  static int sum(int length) {
    int total = 0;
    for (int i = 0; i < length; i++) total += SAMPLES[i];
    return total;
  }

  static int settle() {
    int steps = 0;
    for (int level = port; level > 1; level = level * 3 / 4) steps++;
    return steps;
  }

  public static int step(int raw) {
    int range = port & 3;
    for (int i = 0; i < SAMPLES.length; i++) SAMPLES[i] = scaled(raw + i, range);
    return bits(raw & 255) + depth(raw & 15) + pairs(raw) + sum(count) + settle();
  }

  public static int check() {
    int total = 0;
    for (int raw = 0; raw < 100; raw += 7) total = 31 * total + step(raw);
    return total;
  }

  public static void main(String[] arguments) {
    count = check() & 15;
  }
}
