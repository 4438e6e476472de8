package app;

/** The PID loop that holds the rate of turn about one axis. */
final class Axis {
    private static final int WINDUP_LIMIT = 120;

    private final LowPass gyro = new LowPass();
    private final int proportional, integral, derivative;
    private int rate, lastRate, angle, errorSum;

    Axis(int proportional, int integral, int derivative) {
        this.proportional = proportional;
        this.integral = integral;
        this.derivative = derivative;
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
        errorSum = Fixed.clamp(errorSum + Fixed.times(error, integral), -WINDUP_LIMIT, WINDUP_LIMIT);
        return Fixed.times(error, proportional) + errorSum - Fixed.times(rate - lastRate, derivative);
    }
}
