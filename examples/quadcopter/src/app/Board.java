package app;

/** The registers of the flight board. */
final class Board {
    static final int MOTORS = 4;

    static volatile int rollRate, pitchRate, yawRate;
    static volatile int rollStick, pitchStick, yawStick, throttleStick;
    static volatile int modeSwitch;
    static volatile int millivolts;
    static volatile boolean hasRadio;
    static final int[] motors = new int[MOTORS];
}
