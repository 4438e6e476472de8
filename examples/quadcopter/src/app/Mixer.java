package app;

/** Shares thrust and torques among the four motors of an X frame. */
final class Mixer {
    private static final int IDLE = 60;
    private static final int FULL = 1000;
    private static final int[] ROLL = {1, -1, -1, 1};
    private static final int[] PITCH = {1, 1, -1, -1};
    private static final int[] YAW = {1, -1, 1, -1};

    private static final int[] demand = new int[Board.MOTORS];

    static void drive(int thrust, int roll, int pitch, int yaw) {
        int excess = 0;
        for (int motor = 0; motor < Board.MOTORS; motor++) {
            demand[motor] = thrust + ROLL[motor] * roll + PITCH[motor] * pitch + YAW[motor] * yaw;
            if (demand[motor] - FULL > excess) excess = demand[motor] - FULL;
        }
        // Attitude matters more than height, so all motors give up what the fastest cannot deliver.
        for (int motor = 0; motor < Board.MOTORS; motor++) {
            Board.motors[motor] = Fixed.clamp(demand[motor] - excess, IDLE, FULL);
        }
    }

    static void stop() {
        for (int motor = 0; motor < Board.MOTORS; motor++) {
            Board.motors[motor] = 0;
        }
    }
}
