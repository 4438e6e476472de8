package bench;

/** The state machine of a level crossing with two tracks, debounced sensors and a watched barrier. */
public final class Crossing {
    private static final int OPEN = 0, WARNING = 1, LOWERING = 2, CLOSED = 3, CLEARING = 4, RAISING = 5, FAULT = 6;
    private static final int APPROACH_A = 0, LEAVE_A = 1, APPROACH_B = 2, LEAVE_B = 3, DOWN = 4, UP = 5;
    private static final int SENSORS = 6;
    private static final int LAMP = 1, BELL = 2, MOTOR_DOWN = 4, MOTOR_UP = 8, SIGNAL_CLEAR = 16;

    static final class Contact {
        private int history;
        private boolean closed;
        private boolean rose;

        void sample(boolean level) {
            history = (history << 1 | (level ? 1 : 0)) & 3;
            rose = !closed && history == 3;
            if (history == 3) closed = true;
            if (history == 0) closed = false;
        }

        boolean isClosed() {
            return closed;
        }

        boolean hasRisen() {
            return rose;
        }
    }

    private static final Contact[] contacts = new Contact[SENSORS];
    private static int state = OPEN;
    private static int ticksInState;
    private static int trains;

    static {
        for (int i = 0; i < SENSORS; i++) contacts[i] = new Contact();
    }

    private static void countTrains(int approach, int leave) {
        if (contacts[approach].hasRisen() && trains < 2) trains++;
        if (contacts[leave].hasRisen() && trains > 0) trains--;
    }

    private static int nextState() {
        boolean overdue = ticksInState > 12;
        switch (state) {
            case OPEN: return trains > 0 ? WARNING : OPEN;
            case WARNING: return ticksInState >= 3 ? LOWERING : WARNING;
            case LOWERING: return contacts[DOWN].isClosed() ? CLOSED : overdue ? FAULT : LOWERING;
            case CLOSED: return trains == 0 ? CLEARING : CLOSED;
            case CLEARING: return trains > 0 ? CLOSED : ticksInState >= 2 ? RAISING : CLEARING;
            case RAISING:
                if (trains > 0) return LOWERING;
                return contacts[UP].isClosed() ? OPEN : overdue ? FAULT : RAISING;
            default: return overdue && contacts[DOWN].isClosed() ? CLOSED : FAULT;
        }
    }

    private static int outputs() {
        int flashing = ticksInState % 4 < 2 ? LAMP : 0;
        switch (state) {
            case OPEN: return 0;
            case WARNING: return flashing | BELL;
            case LOWERING: return flashing | BELL | MOTOR_DOWN;
            case CLOSED: return flashing | SIGNAL_CLEAR;
            case CLEARING: return flashing;
            case RAISING: return flashing | MOTOR_UP;
            default: return LAMP | BELL | MOTOR_DOWN;
        }
    }

    static int step(int port) {
        for (int i = 0; i < SENSORS; i++) contacts[i].sample((port >> i & 1) != 0);
        countTrains(APPROACH_A, LEAVE_A);
        countTrains(APPROACH_B, LEAVE_B);
        int next = nextState();
        ticksInState = next == state ? ticksInState + 1 : 0;
        state = next;
        return outputs();
    }

    public static int run() {
        int sum = 0;
        for (int i = 0; i < 500; i++) sum = sum * 31 + step(Noise.bits(SENSORS));
        return sum;
    }

    static volatile int checksum;

    public static void main(String[] args) {
        checksum = run();
    }
}
