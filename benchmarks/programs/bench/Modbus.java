package bench;

/** A Modbus RTU server: checks a request's CRC, serves it from its registers and builds the reply. */
public final class Modbus {
    private static final int ADDRESS = 17;
    private static final int MAX_FRAME = 32;
    private static final int MAX_COUNT = 8;
    private static final int REGISTERS = 32;

    static final class Frame {
        private final byte[] bytes = new byte[MAX_FRAME];
        private int length;

        void clear() {
            length = 0;
        }

        int length() {
            return length;
        }

        int byteAt(int index) {
            return bytes[index] & 0xFF;
        }

        int wordAt(int index) {
            return byteAt(index) << 8 | byteAt(index + 1);
        }

        void put(int value) {
            bytes[length++] = (byte) value;
        }

        void putWord(int value) {
            put(value >> 8);
            put(value);
        }

        int crc() {
            int crc = 0xFFFF;
            for (int i = 0; i < length; i++) { // @WCA loop<=MAX_FRAME
                crc ^= byteAt(i);
                for (int bit = 0; bit < 8; bit++) {
                    crc = (crc & 1) != 0 ? (crc >> 1) ^ 0xA001 : crc >> 1;
                }
            }
            return crc;
        }

        void seal() {
            int crc = crc();
            put(crc);
            put(crc >> 8);
        }
    }

    private static final Frame request = new Frame();
    private static final Frame reply = new Frame();
    private static final int[] holding = new int[REGISTERS];
    private static int coils;

    private static boolean isValidRange(int first, int count) {
        return count >= 1 && count <= MAX_COUNT && first + count <= REGISTERS;
    }

    /** Gives Modbus's exception code, or 0. */
    private static int serve(int function, int first, int count) {
        switch (function) {
            case 1:
                if (!isValidRange(first, count)) return 2;
                reply.put(1);
                reply.put(coils >>> first & (1 << count) - 1);
                return 0;
            case 3:
                if (!isValidRange(first, count)) return 2;
                reply.put(2 * count);
                for (int i = 0; i < count; i++) { // @WCA loop<=MAX_COUNT
                    reply.putWord(holding[first + i]);
                }
                return 0;
            case 5:
                if (first >= REGISTERS) return 2;
                coils = count != 0 ? coils | 1 << first : coils & ~(1 << first);
                break;
            case 6:
                if (first >= REGISTERS) return 2;
                holding[first] = count;
                break;
            case 16:
                if (!isValidRange(first, count)) return 2;
                if (request.length() != 9 + 2 * count) return 3;
                for (int i = 0; i < count; i++) { // @WCA loop<=MAX_COUNT
                    holding[first + i] = request.wordAt(7 + 2 * i);
                }
                break;
            default:
                return 1;
        }
        reply.putWord(first);
        reply.putWord(count);
        return 0;
    }

    static void step() {
        reply.clear();
        if (request.length() < 8 || request.byteAt(0) != ADDRESS || request.crc() != 0) return;
        int function = request.byteAt(1);
        reply.put(ADDRESS);
        reply.put(function);
        int exception = serve(function, request.wordAt(2), request.wordAt(4));
        if (exception != 0) {
            reply.clear();
            reply.put(ADDRESS);
            reply.put(function | 0x80);
            reply.put(exception);
        }
        reply.seal();
    }

    private static final int[] FUNCTIONS = {1, 3, 3, 5, 6, 16, 16, 43};

    private static void receive() {
        int function = FUNCTIONS[Noise.bits(3)];
        int count = 1 + Noise.bits(3);
        request.clear();
        request.put(ADDRESS);
        request.put(function);
        request.putWord(Noise.bits(5));
        request.putWord(count);
        if (function == 16) {
            request.put(2 * count);
            for (int i = 0; i < count; i++) request.putWord(Noise.bits(16));
        }
        request.seal();
        if (Noise.bits(4) == 0) request.put(Noise.bits(8));
    }

    public static int run() {
        int sum = 0;
        for (int i = 0; i < 100; i++) {
            receive();
            step();
            for (int k = 0; k < reply.length(); k++) sum = sum * 31 + reply.byteAt(k);
        }
        return sum;
    }

    static volatile int checksum;

    public static void main(String[] args) {
        checksum = run();
    }
}
