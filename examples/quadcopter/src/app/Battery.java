package app;

/** Makes up for the thrust that the motors lose as the battery drains. */
final class Battery {
    private static final int[] MILLIVOLTS = {12300, 11700, 11100, 10500, 9900, Integer.MIN_VALUE};
    private static final int[] BOOST = {256, 266, 280, 296, 314, 330};

    static int boost(int millivolts) {
        int level = 0;
        while (millivolts < MILLIVOLTS[level]) { // @WCA loop<=5
            level++;
        }
        return BOOST[level];
    }
}
