package conveyor;

/** The last readings of the scale. */
final class Window {
  private static final int SIZE = 64;

  private final int[] readings = new int[SIZE];
  private int next;
  private int mean;

  private int size() { return SIZE; }

  private int at(int age) { return readings[(next - age) & (size() - 1)]; }

  synchronized void add(int reading) {
    next = (next + 1) & (size() - 1);
    readings[next] = reading;
    int sum = 0;
    for (int age = 0; age < size(); age++) sum += at(age);
    mean = sum >> 6;
  }

  synchronized int mean() { return mean; }
}
