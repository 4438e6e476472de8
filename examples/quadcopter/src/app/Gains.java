package app;

/** The weights of a PID loop, with eight bits after the point. */
record Gains(int proportional, int integral, int derivative) {}
