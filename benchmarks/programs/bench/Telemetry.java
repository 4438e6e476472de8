package bench;

/** Sends a record over a radio link: enciphers it with XTEA, appends a Fletcher sum and escapes it for SLIP. */
public final class Telemetry {
    private static final int WORDS = 4;
    private static final int ROUNDS = 32;
    private static final int END = 0xC0, ESCAPE = 0xDB;

    private static final int[] key = new int[4];
    private static final int[] record = new int[WORDS];
    private static final byte[] line = new byte[2 * (4 * WORDS + 2) + 1];
    private static int length;
    private static int low, high;

    private static int mix(int half) {
        return (half << 4 ^ half >>> 5) + half;
    }

    private static void encipher(int[] block, int at) {
        int sum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            block[at] += mix(block[at + 1]) ^ sum + key[sum & 3];
            sum += 0x9E3779B9;
            block[at + 1] += mix(block[at]) ^ sum + key[sum >>> 11 & 3];
        }
    }

    private static void emit(int value) {
        line[length++] = (byte) value;
    }

    private static void emitEscaped(int value) {
        switch (value) {
            case END:
                emit(ESCAPE);
                emit(0xDC);
                break;
            case ESCAPE:
                emit(ESCAPE);
                emit(0xDD);
                break;
            default:
                emit(value);
        }
    }

    private static void send(int value) {
        low = (low + value) % 255;
        high = (high + low) % 255;
        emitEscaped(value);
    }

    static int step() {
        length = 0;
        low = 0;
        high = 0;
        for (int at = 0; at < WORDS; at += 2) encipher(record, at);
        for (int at = 0; at < WORDS; at++) {
            for (int shift = 24; shift >= 0; shift -= 8) send(record[at] >>> shift & 0xFF);
        }
        emitEscaped(high);
        emitEscaped(low);
        emit(END);
        return length;
    }

    public static int run() {
        for (int i = 0; i < 4; i++) key[i] = Noise.next();
        int sum = 0;
        for (int i = 0; i < 40; i++) {
            for (int at = 0; at < WORDS; at++) record[at] = Noise.next();
            int sent = step();
            for (int at = 0; at < sent; at++) sum = sum * 31 + line[at];
        }
        return sum;
    }

    static volatile int checksum;

    public static void main(String[] args) {
        checksum = run();
    }
}
