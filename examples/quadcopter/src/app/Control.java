package app;

import java.util.function.IntUnaryOperator;

/** The attitude controller of a quadcopter. */
public final class Control {
    private static final int LEVELLING_GAIN = 3 * Fixed.ONE;
    private static final int LANDING_THRUST = 380;

    /** A stick's rate, gentle near the centre. */
    private static final IntUnaryOperator SOFTENED =
        stick -> stick / 2 + Fixed.times(Fixed.times(stick, stick), stick) / 4;

    private static final Axis roll = new Axis(new Gains(180, 12, 90));
    private static final Axis pitch = new Axis(new Gains(190, 12, 95));
    private static final Axis yaw = new Axis(new Gains(300, 6, 0));

    /** Runs once for each sample of the gyroscope. */
    public static void step() {
        roll.sense(Board.rollRate);
        pitch.sense(Board.pitchRate);
        yaw.sense(Board.yawRate);

        switch (mode()) {
            case LEVEL -> fly(Board.throttleStick, towards(roll, Board.rollStick), towards(pitch, Board.pitchStick));
            case ACROBATIC ->
                fly(Board.throttleStick, SOFTENED.applyAsInt(Board.rollStick), SOFTENED.applyAsInt(Board.pitchStick));
            case LANDING -> fly(LANDING_THRUST, towards(roll, 0), towards(pitch, 0));
            case DISARMED -> {
                roll.reset();
                pitch.reset();
                yaw.reset();
                Mixer.stop();
            }
        }
    }

    private static Mode mode() {
        Mode chosen = Mode.values()[Board.modeSwitch];
        return chosen == Mode.DISARMED || Board.hasRadio ? chosen : Mode.LANDING;
    }

    /** The rate that turns an axis to an angle. */
    private static int towards(Axis axis, int angle) {
        return Fixed.clamp(Fixed.times(angle - axis.angle(), LEVELLING_GAIN), -800, 800);
    }

    private static void fly(int throttle, int rollRate, int pitchRate) {
        int thrust = Fixed.times(throttle, Battery.boost(Board.millivolts));
        Mixer.drive(thrust, roll.torqueFor(rollRate), pitch.torqueFor(pitchRate), yaw.torqueFor(Board.yawStick));
    }
}
