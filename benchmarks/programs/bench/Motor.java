package bench;

/** Field-oriented current control of a three-phase motor, in Q14 arithmetic. */
public final class Motor {
    private static final int ONE = 1 << 14;
    private static final int HALF_SQRT3 = 14189;
    private static final int INVERSE_SQRT3 = 9459;
    private static final int PERIOD = 2000;
    private static final int[] QUARTER_SINE = {
        0, 1606, 3196, 4756, 6270, 7723, 9102, 10394, 11585, 12665, 13623, 14449, 15137, 15679, 16069, 16305,
        16384, 16384
    };

    static final class Regulator {
        private final int proportional;
        private final int integral;
        private final int limit;
        private int sum;

        Regulator(int proportional, int integral, int limit) {
            this.proportional = proportional;
            this.integral = integral;
            this.limit = limit;
        }

        int update(int error) {
            sum = clamp(sum + times(error, integral), limit);
            return clamp(times(error, proportional) + sum, limit);
        }
    }

    private static final Regulator flux = new Regulator(9000, 700, 6000);
    private static final Regulator torque = new Regulator(11000, 900, 14000);
    private static final int[] duty = new int[3];

    static int times(int a, int b) {
        return (a * b) >> 14;
    }

    static int clamp(int value, int limit) {
        if (value > limit) return limit;
        if (value < -limit) return -limit;
        return value;
    }

    /** A full turn is 1024. */
    static int sine(int angle) {
        int within = angle & 255;
        switch ((angle >> 8) & 3) {
            case 0: return quarter(within);
            case 1: return quarter(256 - within);
            case 2: return -quarter(within);
            default: return -quarter(256 - within);
        }
    }

    private static int quarter(int angle) {
        int index = angle / 16;
        return QUARTER_SINE[index] + (QUARTER_SINE[index + 1] - QUARTER_SINE[index]) * (angle % 16) / 16;
    }

    private static int max(int a, int b) {
        return a > b ? a : b;
    }

    private static int min(int a, int b) {
        return a < b ? a : b;
    }

    private static void modulate(int alpha, int beta) {
        int u = alpha;
        int v = -alpha / 2 + times(beta, HALF_SQRT3);
        int w = -alpha / 2 - times(beta, HALF_SQRT3);
        int centre = (max(u, max(v, w)) + min(u, min(v, w))) / 2;
        duty[0] = u - centre;
        duty[1] = v - centre;
        duty[2] = w - centre;
        for (int phase = 0; phase < 3; phase++) {
            duty[phase] = PERIOD / 2 + times(clamp(duty[phase], ONE), PERIOD / 2);
        }
    }

    static void step(int currentU, int currentV, int angle, int wantedTorque) {
        int sin = sine(angle);
        int cos = sine(angle + 256);
        int alpha = currentU;
        int beta = times(currentU + 2 * currentV, INVERSE_SQRT3);
        int direct = flux.update(-(times(alpha, cos) + times(beta, sin)));
        int quadrature = torque.update(wantedTorque - (times(beta, cos) - times(alpha, sin)));
        modulate(times(direct, cos) - times(quadrature, sin), times(direct, sin) + times(quadrature, cos));
    }

    public static int run() {
        int sum = 0;
        for (int i = 0; i < 200; i++) {
            step(Noise.signed(14), Noise.signed(14), Noise.bits(10), Noise.signed(14));
            sum = sum * 31 + duty[0] + 3 * duty[1] + 7 * duty[2];
        }
        return sum;
    }

    static volatile int checksum;

    public static void main(String[] args) {
        checksum = run();
    }
}
