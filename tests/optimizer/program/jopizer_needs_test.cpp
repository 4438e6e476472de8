#include <algorithm>
#include <catch2/catch.hpp>

#include "analysis/reach/linked_classes.h"
#include "tests/support/firmware.h"
#include "tests/support/optimized.h"

namespace jopt::test {

TEST_CASE("the output keeps what JOPizer needs and no code uses", "[shrink]") {
  const Optimized optimized(R"(package t;
interface Tables { int[] SQUARES = {0, 1, 4, 9}; }
class Console implements Tables {}

interface Sensor { int read(); int unused(); }
class First implements Sensor { public int read() { return 1; } public int unused() { return 0; } }
class Overriding extends First { public int unused() { return 1; } }
class BelowOverriding extends Overriding {}
class Empty extends First {}
class BelowEmpty extends Empty {}
class Other implements Sensor { public int read() { return 77; } public int unused() { return 0; } }

interface Named { int name(); }
abstract class Base implements Named {}
class Left extends Base { public int name() { return 2; } }
class Right extends Base { public int name() { return 3; } }

public class Main {
  static volatile int index = 1;
  static Sensor[] sensors = {new Other(), new BelowOverriding(), new BelowEmpty()};
  static Base[] bases = {new Left(), new Right()};
  static Object debug() { return new Console(); }
  public static void main(String[] arguments) {
    System.out.println(Tables.SQUARES[index] + sensors[index].read() + bases[index].name());
  }
})",
                            {});
  CHECK(optimized.printedAfter() == optimized.printedBefore());

  const Program output = loadClasses({optimized.output()});
  const auto classNamed = [&](std::string_view name) { return output.findClass(Symbol(name)); };
  const std::vector<const Class*> linked =
      linkedClasses(output, shippedTarget("jop").semantics(), startingAt("t/Main"));
  CHECK(std::ranges::any_of(
      linked, [](const Class* type) { return type->interfaces == std::vector{Symbol("t/Tables")}; }));
  for (const auto& [name, type] : output.classes()) {
    for (const Symbol mentioned : type.poolClasses) CHECK(output.findClass(mentioned) != nullptr);
  }

  CHECK(classNamed("t/Overriding")->findMethod(Symbol("unused"), Symbol("()I")) != nullptr);
  CHECK(classNamed("t/Sensor")->findMethod(Symbol("unused"), Symbol("()I")) != nullptr);
  CHECK(classNamed("t/Empty")->interfaces == std::vector{Symbol("t/Empty$Table")});
  CHECK(classNamed("t/Base")->findMethod(Symbol("name"), Symbol("()I")) != nullptr);
}

}  // namespace jopt::test
