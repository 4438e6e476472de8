package t;

import java.lang.annotation.*;
import java.util.*;
import java.util.function.*;

/** Uses each attribute that javac writes, and prints what reflection makes of them. */
@Main.Note(text = "main", level = Main.Level.HIGH, type = int[].class, parts = {@Main.Part(1), @Main.Part(2)})
public class Main {
  enum Level { LOW, HIGH }

  @Retention(RetentionPolicy.RUNTIME)
  @interface Part { long value(); }

  @Retention(RetentionPolicy.RUNTIME)
  @interface Note {
    String text() default "\0 é \uD83D\uDE00";
    Level level() default Level.LOW;
    Class<?> type() default void.class;
    Part[] parts() default {};
    double weight() default -0.0;
  }

  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER})
  @interface Use { char value() default 'u'; }

  sealed interface Shape permits Square, Dot {}
  record Square(@Note @Use int side, List<@Use String> names) implements Shape {}
  record Dot() implements Shape {}

  static final float HALF = 0.5f;
  @Deprecated private static @Use List<? extends @Use Number> numbers = List.of(1, 2L);

  static <@Use T extends @Use Comparable<T>> int measure(@Note final Object value, T other)
      throws @Use IllegalStateException {
    @Use List<@Use String> words = new @Use ArrayList<@Use String>();
    try {
      words.add((@Use String) value);
    } catch (@Use ClassCastException e) {
      return value instanceof @Use Square square ? square.side() : -1;
    }
    return switch (words.get(0)) {
      case "one" -> 1;
      case "many" -> 100_000;
      default -> new int[2][3].length;
    };
  }

  public static void main(String[] args) throws Exception {
    class Local { int peek() { return numbers.size(); } }
    Supplier<Object> anonymous = () -> new Object() {};
    ToIntFunction<Local> peek = Local::peek;
    System.out.println(measure("many", 1) + " " + measure(new Square(3, null), "") + " " + new Dot());
    System.out.println(peek.applyAsInt(new Local()) + " " + Local.class.getEnclosingMethod());
    System.out.println(anonymous.get().getClass().isAnonymousClass() + " " + Local.class.getNestHost());
    System.out.println(Main.class.getAnnotation(Note.class).parts()[1].value());
    System.out.println(Main.class.getDeclaredField("numbers").getAnnotatedType());
    System.out.println(Arrays.toString(Shape.class.getPermittedSubclasses()));
    System.out.println(Square.class.getRecordComponents()[0].getAnnotation(Note.class).text().length());
    System.out.println(Main.class.getDeclaredMethod("measure", Object.class, Comparable.class).getParameters()[0]);
  }
}
