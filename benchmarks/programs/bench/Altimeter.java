package bench;

/** A Kalman filter for height, climb rate and acceleration, on a small matrix class in Q10 arithmetic. */
public final class Altimeter {
    private static final int N = 3;
    private static final int ONE = 1 << 10;
    private static final int DT = ONE / 8;
    private static final int SENSOR_VARIANCE = 4 * ONE;

    static final class Matrix {
        private final int[] cells = new int[N * N];

        int get(int row, int column) {
            return cells[row * N + column];
        }

        void set(int row, int column, int value) {
            cells[row * N + column] = value;
        }

        void setToProduct(Matrix left, Matrix right, boolean transposeRight) {
            for (int row = 0; row < N; row++) {
                for (int column = 0; column < N; column++) {
                    int sum = 0;
                    for (int k = 0; k < N; k++) {
                        sum += left.get(row, k) * (transposeRight ? right.get(column, k) : right.get(k, column));
                    }
                    set(row, column, sum >> 10);
                }
            }
        }
    }

    private static final Matrix motion = new Matrix();
    private static final Matrix covariance = new Matrix();
    private static final Matrix scratch = new Matrix();
    private static final int[] estimate = new int[N];
    private static final int[] gain = new int[N];

    static {
        for (int i = 0; i < N; i++) {
            motion.set(i, i, ONE);
            covariance.set(i, i, ONE);
        }
        motion.set(0, 1, DT);
        motion.set(1, 2, DT);
        motion.set(0, 2, DT * DT / ONE / 2);
    }

    private static void predict() {
        for (int row = 0; row < N; row++) {
            int sum = 0;
            for (int k = row; k < N; k++) { // @WCA loop<=N
                sum += motion.get(row, k) * estimate[k];
            }
            estimate[row] = sum >> 10;
        }
        scratch.setToProduct(motion, covariance, false);
        covariance.setToProduct(scratch, motion, true);
        covariance.set(2, 2, covariance.get(2, 2) + ONE / 16);
    }

    private static void correct(int height) {
        int surprise = height - estimate[0];
        for (int row = 0; row < N; row++) {
            gain[row] = covariance.get(row, 0) * ONE / (covariance.get(0, 0) + SENSOR_VARIANCE);
            estimate[row] += gain[row] * surprise >> 10;
        }
        for (int row = N - 1; row >= 0; row--) {
            for (int column = 0; column < N; column++) {
                covariance.set(row, column,
                        covariance.get(row, column) - (gain[row] * covariance.get(0, column) >> 10));
            }
        }
    }

    static int step(int height, boolean isValid) {
        predict();
        if (isValid) correct(height);
        return estimate[0];
    }

    public static int run() {
        int sum = 0;
        for (int i = 0; i < 60; i++) sum = sum * 31 + step(200 * i + Noise.signed(9), Noise.bits(3) != 0);
        return sum;
    }

    static volatile int checksum;

    public static void main(String[] args) {
        checksum = run();
    }
}
