package bench;

/** The tick of a scheduler: releases the tasks that are due from a binary heap, and queues them again. */
public final class Scheduler {
    private static final int TASKS = 15;
    private static final int RELEASES_PER_TICK = 4;

    static final class Task {
        private final int mask;
        private final int period;
        private int due;

        Task(int number, int period) {
            this.mask = 1 << number;
            this.period = period;
        }

        boolean precedes(Task other) {
            return due != other.due ? due - other.due < 0 : period < other.period;
        }

        boolean isDue(int now) {
            return due - now <= 0;
        }

        int release() {
            due += period;
            return mask;
        }
    }

    static final class Heap {
        private final Task[] tasks = new Task[TASKS];
        private int size;

        Task first() {
            return tasks[0];
        }

        void add(Task task) {
            int place = size++;
            while (place > 0 && task.precedes(tasks[(place - 1) / 2])) { // @WCA loop<=3
                tasks[place] = tasks[(place - 1) / 2];
                place = (place - 1) / 2;
            }
            tasks[place] = task;
        }

        Task removeFirst() {
            Task first = tasks[0];
            Task last = tasks[--size];
            int place = 0;
            while (2 * place + 1 < size) { // @WCA loop<=3
                int child = 2 * place + 1;
                if (child + 1 < size && tasks[child + 1].precedes(tasks[child])) child++;
                if (!tasks[child].precedes(last)) break;
                tasks[place] = tasks[child];
                place = child;
            }
            tasks[place] = last;
            return first;
        }
    }

    private static final Heap waiting = new Heap();

    /** Gives the released tasks as a bit set. */
    static int step(int now) {
        int released = 0;
        for (int i = 0; i < RELEASES_PER_TICK && waiting.first().isDue(now); i++) {
            Task task = waiting.removeFirst();
            released |= task.release();
            waiting.add(task);
        }
        return released;
    }

    public static int run() {
        for (int i = 0; i < TASKS; i++) waiting.add(new Task(i, 3 + Noise.bits(4)));
        int sum = 0;
        int now = 0;
        for (int i = 0; i < 200; i++) {
            now += 1 + Noise.bits(1);
            sum = sum * 31 + step(now);
        }
        return sum;
    }

    static volatile int checksum;

    public static void main(String[] args) {
        checksum = run();
    }
}
