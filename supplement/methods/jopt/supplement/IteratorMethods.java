package jopt.supplement;

import java.util.Iterator;
import java.util.function.Consumer;

public final class IteratorMethods {
  public static void remove(Iterator<?> elements) {
    ObjectsMethods.requireNonNull(elements);
    throw new UnsupportedOperationException("remove");
  }

  public static <E> void forEachRemaining(Iterator<E> elements, Consumer<? super E> action) {
    ObjectsMethods.requireNonNull(action);
    while (elements.hasNext()) action.accept(elements.next());
  }
}
