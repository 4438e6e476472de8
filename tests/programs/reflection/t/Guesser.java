package t;

/** Looks up a class by a name that no literal gives. */
public class Guesser {
    static Class<?> guess(String name) throws Exception {
        return Class.forName("t." + name);
    }

    public static void main(String[] args) throws Exception {
        guess(args[0]);
        new Main.Unused();
        Main.main(args);
    }
}
