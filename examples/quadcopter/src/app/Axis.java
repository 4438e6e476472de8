package app;

/** The PID loop that holds the rate of turn about one axis. */
final class Axis {
    private static final int WINDUP_LIMIT = 120;

    private final LowPass gyro = new LowPass();
    private final Gains gains;
    private int rate, lastRate, angle, errorSum;

    Axis(Gains gains) {
        this.gains = gains;
    }

    int angle() {
        return angle;
    }

    void sense(int reading) {
        lastRate = rate;
        rate = gyro.filter(reading);
        angle += rate / 64;
    }

    void reset() {
        errorSum = 0;
    }

    int torqueFor(int wantedRate) {
        int error = wantedRate - rate;
        errorSum = Fixed.clamp(errorSum + Fixed.times(error, gains.integral()), -WINDUP_LIMIT, WINDUP_LIMIT);
        return Fixed.times(error, gains.proportional()) + errorSum - Fixed.times(rate - lastRate, gains.derivative());
    }
}
