package bench;

/** Stands in for sensors and peers: a xorshift generator, so that no input is a constant. */
final class Noise {
    private static int state = 0x2545F491;

    static int next() {
        state ^= state << 13;
        state ^= state >>> 17;
        state ^= state << 5;
        return state;
    }

    /** A number from 0 to 2^count - 1. */
    static int bits(int count) {
        return next() >>> (32 - count);
    }

    /** A number from -2^(count - 1) to 2^(count - 1) - 1. */
    static int signed(int count) {
        return next() >> (32 - count);
    }
}
