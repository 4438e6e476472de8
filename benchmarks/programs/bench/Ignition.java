package bench;

/** An engine's ignition timing: decodes CAN signals, interpolates in a map and applies corrections. */
public final class Ignition {
    private static final int POINTS = 6;
    private static final int[] SPEEDS = {0, 1000, 2200, 3600, 5400, 8192};
    private static final int[] LOADS = {0, 40, 90, 140, 200, 256};
    private static final short[] ADVANCE = {
        100, 100, 90, 70, 50, 40, 140, 150, 130, 100, 80, 60, 260, 270, 240, 190, 150, 120,
        340, 350, 310, 260, 210, 180, 380, 390, 350, 300, 260, 230, 400, 400, 370, 330, 290, 260
    };

    static final class Signal {
        private final int firstBit;
        private final int width;
        private final int offset;
        private int value;

        Signal(int firstBit, int width, int offset) {
            this.firstBit = firstBit;
            this.width = width;
            this.offset = offset;
        }

        void decode(long frame) {
            value = ((int) (frame >>> firstBit) & (1 << width) - 1) + offset;
        }

        int value() {
            return value;
        }
    }

    interface Correction {
        int apply(int advance);
    }

    static final class WarmUp implements Correction {
        public int apply(int advance) {
            return coolant.value() < 60 ? advance + (60 - coolant.value()) / 3 : advance;
        }
    }

    static final class KnockControl implements Correction {
        private int retard;

        public int apply(int advance) {
            if (knock.value() > 11) {
                retard = retard > 90 ? 120 : retard + 30;
            } else if (retard > 0) {
                retard -= 2;
            }
            return advance - retard;
        }
    }

    static final class SlewLimit implements Correction {
        private int last;

        public int apply(int advance) {
            last = advance > last + 25 ? last + 25 : advance;
            return last;
        }
    }

    static final Signal speed = new Signal(0, 13, 0);
    static final Signal load = new Signal(16, 8, 0);
    static final Signal coolant = new Signal(28, 8, -40);
    static final Signal knock = new Signal(40, 4, 0);
    private static final Correction[] corrections = {new WarmUp(), new KnockControl(), new SlewLimit()};

    private static int segmentOf(int[] axis, int value) {
        int segment = 0;
        while (segment < POINTS - 2 && axis[segment + 1] <= value) { // @WCA loop<=4
            segment++;
        }
        return segment;
    }

    private static int fractionIn(int[] axis, int segment, int value) {
        return (value - axis[segment]) * 256 / (axis[segment + 1] - axis[segment]);
    }

    private static int blend(int from, int to, int fraction) {
        return from + (to - from) * fraction / 256;
    }

    private static int lookUp() {
        int row = segmentOf(SPEEDS, speed.value());
        int column = segmentOf(LOADS, load.value());
        int across = fractionIn(LOADS, column, load.value());
        int cell = row * POINTS + column;
        return blend(blend(ADVANCE[cell], ADVANCE[cell + 1], across),
                blend(ADVANCE[cell + POINTS], ADVANCE[cell + POINTS + 1], across),
                fractionIn(SPEEDS, row, speed.value()));
    }

    /** Gives the advance in tenths of a degree. */
    static int step(long frame) {
        speed.decode(frame);
        load.decode(frame);
        coolant.decode(frame);
        knock.decode(frame);
        int advance = lookUp();
        for (Correction correction : corrections) { // @WCA loop=3
            advance = correction.apply(advance);
        }
        return advance;
    }

    public static int run() {
        int sum = 0;
        for (int i = 0; i < 200; i++) sum = sum * 31 + step((long) Noise.next() << 32 ^ Noise.next());
        return sum;
    }

    static volatile int checksum;

    public static void main(String[] args) {
        checksum = run();
    }
}
