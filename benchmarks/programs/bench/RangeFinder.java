package bench;

/** Cleans the echoes of four range finders: sorts each window and averages what is near its median. */
public final class RangeFinder {
    private static final int CHANNELS = 4;
    private static final int WINDOW = 9;
    private static final int TOLERANCE = 600;

    private static final int[][] windows = new int[CHANNELS][];
    private static final int[] sorted = new int[WINDOW];
    private static final int[] echo = new int[CHANNELS];
    private static final int[] distance = new int[CHANNELS];
    private static int oldest;

    static {
        for (int channel = 0; channel < CHANNELS; channel++) windows[channel] = new int[WINDOW];
    }

    private static void sort(int[] window) {
        for (int i = 0; i < WINDOW; i++) {
            int value = window[i];
            int place = i;
            while (place > 0 && sorted[place - 1] > value) { // @WCA loop<=36 outer
                sorted[place] = sorted[place - 1];
                place--;
            }
            sorted[place] = value;
        }
    }

    private static int abs(int value) {
        return value < 0 ? -value : value;
    }

    private static int meanNearMedian() {
        int sum = 0;
        for (int i = 2; i < WINDOW - 2; i++) {
            sum += abs(sorted[i] - sorted[WINDOW / 2]) <= TOLERANCE ? sorted[i] : sorted[WINDOW / 2];
        }
        return sum / (WINDOW - 4);
    }

    /** Gives the channel with the nearest obstacle. */
    static int step() {
        int nearest = 0;
        for (int channel = 0; channel < CHANNELS; channel++) {
            windows[channel][oldest] = echo[channel];
            sort(windows[channel]);
            distance[channel] = meanNearMedian();
            if (distance[channel] < distance[nearest]) nearest = channel;
        }
        oldest = (oldest + 1) % WINDOW;
        return nearest;
    }

    public static int run() {
        int sum = 0;
        for (int i = 0; i < 100; i++) {
            for (int channel = 0; channel < CHANNELS; channel++) {
                echo[channel] = 60000 - 500 * i + Noise.bits(10);
            }
            sum = sum * 31 + distance[step()];
        }
        return sum;
    }

    static volatile int checksum;

    public static void main(String[] args) {
        checksum = run();
    }
}
