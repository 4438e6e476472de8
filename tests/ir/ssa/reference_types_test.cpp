#include "ir/ssa/reference_types.h"

#include "tests/support/programs.h"
#include "tests/support/text_function.h"

namespace jopt::test {
namespace {

const Program& shapes() {
  static const Program program = programOf({{"t/Shape.java",
                                             "package t; class Shape { int size; } class Square extends "
                                             "Shape { int side; } class Line extends Shape {}"}});
  return program;
}

/// A square or an element of the array meet in v4, and `use` reads a field of that.
std::string meeting(std::string_view use) {
  return R"(b0(v0:ref, v1:ref, v2:int):
  if_icmpeq v2, 0 -> b1(v0), b2
b2:
  v3:ref = aaload v1, v2
  if_icmplt v2, 0 -> b1(v3), b1(null)
b1(v4:ref):
  v5:int = getfield {t/)" +
         std::string(use) + R"(:I} v4
  ireturn v5
)";
}

TEST_CASE("a phi has the common supertype of its arguments", "[types]") {
  const auto [element, use, common, fits] = GENERATE(
      table<std::string, std::string, std::string, bool>({{"Square", "Square.side", "t/Square", true},
                                                          {"Line", "Shape.size", "t/Shape", true},
                                                          {"Line", "Square.side", "t/Shape", false}}));
  const TextFunction input("(Lt/Square;[Lt/" + element + ";I)I", meeting(use));
  const ssa::ReferenceTypes types(input.function, input.flow, shapes());
  CHECK(types.classOf(input.function.blocks[1].phis.front()).str() == common);
  CHECK(types.fitsAllUses() == fits);
}

}  // namespace
}  // namespace jopt::test
