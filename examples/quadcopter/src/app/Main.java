package app;

/** Flies the controller against a crude model of the airframe. Firmware would call it from a periodic thread. */
public final class Main {
    public static void main(String[] args) {
        int noise = 1;
        for (int tick = 0; tick < 400; tick++) {
            noise = noise * 1103515245 + 12345;
            Board.modeSwitch = (tick < 10 ? Mode.DISARMED : tick < 150 ? Mode.LEVEL : Mode.ACROBATIC).ordinal();
            Board.throttleStick = 300 + 2 * tick;
            Board.rollStick = (tick & 64) == 0 ? 450 : -450;
            Board.millivolts = 12600 - 7 * tick;
            Board.hasRadio = tick < 340;
            Board.rollRate += (Board.motors[0] - Board.motors[1] >> 2) + (noise >> 27);
            Board.pitchRate += (Board.motors[0] - Board.motors[3] >> 2) + (noise << 5 >> 27);
            Board.yawRate = noise << 10 >> 25;
            Control.step();
        }
    }
}
