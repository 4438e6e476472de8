package jopt.supplement;

import java.util.function.Consumer;

public final class IterableMethods {
  public static <T> void forEach(Iterable<T> elements, Consumer<? super T> action) {
    IteratorMethods.forEachRemaining(elements.iterator(), action);
  }
}
