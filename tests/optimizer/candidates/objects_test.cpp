#include <catch2/catch.hpp>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

const Optimized& programWithObjects() {
  static const Optimized program(R"(package t;
final class Vector {
  final int x, y;
  Vector(int x, int y) { this.x = x; this.y = y; }
  Vector plus(Vector other) { return new Vector(x + other.x, y + other.y); }
}
interface Sensor { int read(); }
final class Gyro implements Sensor { int rate; public int read() { return ++rate; } }
public class Main {
  static Vector last;
  static Sensor sensor = new Gyro();
  static int local(int a) { Vector sum = new Vector(a, 2).plus(new Vector(3, a)); return sum.x * sum.y; }
  static int escaping(int a) { last = new Vector(a, a); return last.x; }
  static int sensed() { return sensor.read(); }
  public static void main(String[] args) {
    for (int a = -1; a < 3; a++) System.out.println(local(a) + " " + escaping(a) + " " + sensed() + " " + last.y);
  }
})",
                                 {"local", "escaping", "sensed"});
  return program;
}

TEST_CASE("an object that stays in its method becomes its fields") {
  const Optimized& program = programWithObjects();
  CHECK(program.count("Main.local", Opcode::new_) == 0);
  CHECK(program.count("Main.escaping", Opcode::new_) == 1);
  CHECK(program.printedAfter() == program.printedBefore());
}

TEST_CASE("a call through an interface with one class is inlined without a cast") {
  CHECK(programWithObjects().countCalls("Main.sensed") == 0);
  CHECK(programWithObjects().count("Main.sensed", Opcode::checkcast) == 0);
}

}  // namespace
}  // namespace jopt::test
