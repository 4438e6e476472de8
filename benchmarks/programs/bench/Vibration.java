package bench;

/** Watches a bearing: a windowed 32-point FFT in Q14 arithmetic, and the strongest line of its spectrum. */
public final class Vibration {
    private static final int LOG_SIZE = 5;
    private static final int SIZE = 1 << LOG_SIZE;
    /** Three quarters of a turn, so that it also holds the cosines of half a turn. */
    private static final int[] SINE = {
        0, 3196, 6270, 9102, 11585, 13623, 15137, 16069, 16384, 16069, 15137, 13623, 11585, 9102, 6270, 3196,
        0, -3196, -6270, -9102, -11585, -13623, -15137, -16069
    };

    private static final int[] samples = new int[SIZE];
    private static final int[] real = new int[SIZE];
    private static final int[] imaginary = new int[SIZE];

    private static int reversed(int index) {
        int result = 0;
        for (int bit = 0; bit < LOG_SIZE; bit++) result = result << 1 | index >> bit & 1;
        return result;
    }

    private static void butterfly(int upper, int lower, int angle) {
        int cos = SINE[angle + SIZE / 4];
        int sin = -SINE[angle];
        int re = real[lower] * cos - imaginary[lower] * sin >> 14;
        int im = real[lower] * sin + imaginary[lower] * cos >> 14;
        real[lower] = real[upper] - re >> 1;
        imaginary[lower] = imaginary[upper] - im >> 1;
        real[upper] = real[upper] + re >> 1;
        imaginary[upper] = imaginary[upper] + im >> 1;
    }

    private static int power(int line) {
        return real[line] * real[line] + imaginary[line] * imaginary[line];
    }

    static int step() {
        for (int i = 0; i < SIZE; i++) {
            real[reversed(i)] = samples[i] * SINE[i / 2] >> 14;
            imaginary[i] = 0;
        }
        for (int stage = 0; stage < LOG_SIZE; stage++) {
            int span = 1 << stage;
            for (int pair = 0; pair < SIZE / 2; pair++) {
                int within = pair & span - 1;
                int upper = 2 * (pair - within) + within;
                butterfly(upper, upper + span, within << LOG_SIZE - 1 - stage);
            }
        }
        int strongest = 1;
        for (int line = 2; line < SIZE / 2; line++) {
            if (power(line) > power(strongest)) strongest = line;
        }
        return strongest;
    }

    public static int run() {
        int sum = 0;
        for (int block = 0; block < 20; block++) {
            for (int i = 0; i < SIZE; i++) samples[i] = Noise.signed(14);
            sum = sum * 31 + power(step());
        }
        return sum;
    }

    static volatile int checksum;

    public static void main(String[] args) {
        checksum = run();
    }
}
