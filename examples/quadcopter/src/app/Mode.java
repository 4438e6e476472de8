package app;

/** In the order of the positions of the radio's switch. */
enum Mode {
    DISARMED, LEVEL, ACROBATIC, LANDING
}
