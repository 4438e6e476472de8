package app;

/** Arithmetic with eight bits after the point. */
final class Fixed {
    static final int ONE = 256;

    static int times(int a, int b) {
        return a * b / ONE;
    }

    static int clamp(int value, int low, int high) {
        if (value < low) return low;
        if (value > high) return high;
        return value;
    }
}
