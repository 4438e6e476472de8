package java.lang;

public abstract class Enum<E extends Enum<E>> implements Comparable<E> {
  private final String name;
  private final int ordinal;

  protected Enum(String name, int ordinal) {
    this.name = name;
    this.ordinal = ordinal;
  }

  public final String name() { return name; }
  public final int ordinal() { return ordinal; }
  @Override public String toString() { return name; }
  @Override public final boolean equals(Object other) { return this == other; }
  @Override public final int hashCode() { return ordinal; }
  @Override public final int compareTo(E other) { return ordinal - other.ordinal(); }
}
