package app;

/** A moving average, which takes the propellers' vibration out of a gyroscope's readings. */
final class LowPass {
    private static final int TAPS = 4;

    private final short[] readings = new short[TAPS];
    private int newest;

    int filter(int reading) {
        newest = (newest + 1) % TAPS;
        readings[newest] = (short) reading;
        int sum = 0;
        for (int tap = 0; tap < TAPS; tap++) {
            sum += readings[tap];
        }
        return sum / TAPS;
    }
}
