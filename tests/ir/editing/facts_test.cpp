#include "ir/editing/facts.h"

#include <sstream>

#include "ir/editing/editing.h"
#include "ir/editing/loop_shapes.h"
#include "tests/support/text_function.h"

namespace jopt::test {
namespace {

constexpr const char* markedLoop = R"(b0(v0:int):
  goto b1(0)
b1(v1:int): bound 4 per b1
  count 1 per round of b1 #1
  if_icmpge v1, 4 -> b2, b3
b2:
  return
b3:
  count 3 per b1
  count 1 per round of b1 #1
  v2:int = iadd v1, 1
  goto b1(v2)
)";

/// The lines that state facts.
std::string factsAfter(const std::function<void(TextFunction&)>& edit) {
  TextFunction input("(I)V", markedLoop);
  edit(input);
  tidyFacts(input.function, ssa::ControlFlow(input.function));
  compact(input.function);
  std::istringstream text(toText(input.function));
  std::string facts;
  for (std::string line; std::getline(text, line);) {
    if (line.find(" per ") != std::string::npos) facts += line.substr(line.find(' ')) + "\n";
  }
  return facts;
}

TEST_CASE("the text of facts is read as it is written", "[facts]") {
  const std::string text = toText(TextFunction("(I)V", markedLoop).function);
  CHECK(toText(TextFunction("(I)V", text).function) == text);
}

TEST_CASE("unrolled copies share a total, and each has its own fact for an iteration", "[facts]") {
  CHECK(factsAfter([](TextFunction& input) { unrollLoop(input.function, input.flow, 0, 2, {1, 0, 4}); }) ==
        R"( bound 2 per b1
  count 1 per round of b1 #1
  count 3 per call #2
  count 1 per round of b1 #1
  count 1 per round of b1 #3
  count 3 per call #2
  count 1 per round of b1 #3
)");
}

TEST_CASE("a rotated loop does not count its test with the iteration before", "[facts]") {
  CHECK(factsAfter([](TextFunction& input) {
          rotateLoop(input.function, input.flow, 0, {.alwaysRepeats = true});
        }) ==
        R"(  count 1 per call
 bound 3 per b2
  count 3 per b2
  count 1 per round of b2
)");
}

}  // namespace
}  // namespace jopt::test
