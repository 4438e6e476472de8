package bench;

/** Filters a block of audio: three biquads, then a FIR filter that halves the sample rate. */
public final class Equalizer {
    private static final int BLOCK = 16;
    private static final int TAPS = 16;
    private static final short[] LOW_PASS = {
        -42, -177, -406, -352, 669, 2961, 5846, 7885, 7885, 5846, 2961, 669, -352, -406, -177, -42
    };

    static final class Biquad {
        private final int b0, b1, b2, a1, a2;
        private int x1, x2, y1, y2;

        Biquad(int b0, int b1, int b2, int a1, int a2) {
            this.b0 = b0;
            this.b1 = b1;
            this.b2 = b2;
            this.a1 = a1;
            this.a2 = a2;
        }

        void filter(short[] samples) {
            for (int i = 0; i < BLOCK; i++) {
                int x = samples[i];
                int y = (b0 * x + b1 * x1 + b2 * x2 - a1 * y1 - a2 * y2) >> 12;
                x2 = x1;
                x1 = x;
                y2 = y1;
                y1 = y;
                samples[i] = saturate(y);
            }
        }
    }

    private static final Biquad[] bands = {
        new Biquad(4180, -7790, 3660, -7790, 3744),
        new Biquad(3890, -6020, 2950, -6020, 2744),
        new Biquad(4700, -2100, 1100, -1500, 1104),
    };
    private static final short[] input = new short[BLOCK];
    private static final short[] output = new short[BLOCK / 2];
    private static final short[] history = new short[TAPS];
    private static int newest;

    static short saturate(int value) {
        if (value > 32767) value = 32767;
        if (value < -32768) value = -32768;
        return (short) value;
    }

    private static void remember(short sample) {
        newest = (newest + 1) % TAPS;
        history[newest] = sample;
    }

    private static int convolve() {
        int sum = 0;
        for (int tap = 0; tap < TAPS; tap++) {
            sum += LOW_PASS[tap] * history[(newest - tap) & (TAPS - 1)];
        }
        return sum >> 15;
    }

    static void step() {
        for (int band = 0; band < bands.length; band++) { // @WCA loop=3
            bands[band].filter(input);
        }
        for (int i = 0; i < BLOCK; i += 2) {
            remember(input[i]);
            remember(input[i + 1]);
            output[i / 2] = saturate(convolve());
        }
    }

    public static int run() {
        int sum = 0;
        for (int block = 0; block < 20; block++) {
            for (int i = 0; i < BLOCK; i++) input[i] = (short) Noise.signed(16);
            step();
            for (int i = 0; i < BLOCK / 2; i++) sum = sum * 31 + output[i];
        }
        return sum;
    }

    static volatile int checksum;

    public static void main(String[] args) {
        checksum = run();
    }
}
