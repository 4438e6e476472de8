package t;

public class Patterns {
  sealed interface Shape {}
  record Circle(int radius) implements Shape {}
  record Pair(Shape left, Shape right) implements Shape {}
  enum Nothing implements Shape { EMPTY, LOST }

  static int weigh(Shape shape) {
    return switch (shape) {
      case null -> -1;
      case Circle circle when circle.radius() > 9 -> 100;
      case Circle(int radius) -> radius;
      case Pair(Circle left, Shape right) when right != null -> 200 + left.radius();
      case Pair pair -> 300;
      case Nothing.EMPTY -> 400;
      case Nothing nothing -> 500;
    };
  }

  static int name(Nothing nothing, Integer number) {
    int first = switch (nothing) { case LOST -> 1; case Nothing other when number > 3 -> 2; case Nothing other -> 3; };
    return 10 * first + switch (number) { case 2 -> 4; case Integer other when other > 3 -> 5; default -> 6; };
  }

  void main() {
    Circle small = new Circle(2);
    Shape[] shapes = {null, new Circle(10), small, new Pair(small, small), new Pair(small, null), Nothing.EMPTY, Nothing.LOST};
    for (Shape shape : shapes) IO.print(weigh(shape) + " ");
    IO.println(name(Nothing.LOST, 2) + " " + name(Nothing.EMPTY, 7) + " " + name(Nothing.EMPTY, 0));
  }
}
