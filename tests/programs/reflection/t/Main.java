package t;

import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** Prints what depends on classes and members that no instruction names. */
public class Main {
    static class Unused {}

    public interface Service { String name(); }
    public static class Provider implements Service { public String name() { return "provider"; } }

    static class Plugin {
        private int hidden = 7;
        private String greet() { return "hello"; }
    }

    static class Listed { int first, second; }

    enum Colour { RED, GREEN { public String toString() { return "green"; } } }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Marked { Colour colour() default Colour.GREEN; Class<?> type(); }
    static class OnlyInAnnotation {}
    static class OnlyInSignature {}
    @Marked(type = OnlyInAnnotation.class)
    static class Bag extends ArrayList<OnlyInSignature> {}

    static class Plain { int base; Plain() { base = 5; } Plain(int b) { base = b; } }
    static class Saved extends Plain implements Serializable {
        private int neverUsed;
        transient String note;
        Saved() { super(1); }
        public void countsForTheIdentifier() {}
        private void readObject(ObjectInputStream in) throws Exception { in.defaultReadObject(); note = "read"; }
    }

    sealed interface Shape permits Point, Line {}
    record Point(int x, int y) implements Shape {}
    record Line(Point from, Point to) implements Shape {}

    static class Key implements Comparable<Key> {
        final int rank;
        Key(int rank) { this.rank = rank; }
        void neverNamed() {}
        public int compareTo(Key other) { return rank - other.rank; }
        public String toString() { return "key" + rank; }
    }

    interface Doubler { int apply(int x); default int twice(int x) { return apply(apply(x)); } }

    static int say(String text) { System.out.println(text); return 0; }
    interface Announced { int DONE = say("announced"); default void neverCalled() {} }
    static class Announcer implements Announced {}

    public static class Near { String who() { return "near"; } }
    public static class Between extends Near { public String who() { return "between"; } }

    static Object copy(Object value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(value); }
        System.out.println(Arrays.hashCode(bytes.toByteArray()));
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Exception {
        for (Service service : ServiceLoader.load(Service.class)) say(service.name());

        Class<?> named = Class.forName("t.Main$Plugin");
        Object plugin = named.getDeclaredConstructor().newInstance();
        say(named.getDeclaredMethod("greet").invoke(plugin) + " " + named.getDeclaredField("hidden").get(plugin));
        say(named.getSimpleName() + Listed.class.getDeclaredFields().length);

        say(EnumSet.allOf(Colour.class) + " " + Enum.valueOf(Colour.class, "RED"));
        say(Bag.class.getAnnotations()[0].annotationType() + " " + Bag.class.getGenericSuperclass());
        say(Bag.class.getAnnotation(Marked.class).type() + " " + Bag.class.getAnnotation(Marked.class).colour());

        Saved saved = (Saved) copy(new Saved());
        say(saved.note + saved.base);
        Shape point = new Point(1, 2);
        say(point + " " + point.getClass().getRecordComponents()[1].getAccessor().invoke(point));
        say("" + point.getClass().getInterfaces()[0].getPermittedSubclasses().length);

        say(new TreeSet<>(List.of(new Key(2), new Key(1))).toString());
        Doubler doubler = x -> 2 * x;
        say("" + doubler.twice(3));
        Service proxy = (Service) Proxy.newProxyInstance(
            Main.class.getClassLoader(), new Class<?>[] {Service.class}, (self, method, given) -> method.getName());
        say(proxy.name());

        new Announcer();
        Near far = new other.Far();
        say(far.who());
    }
}
