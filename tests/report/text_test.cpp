#include <catch2/catch.hpp>

#include "report/numbers.h"
#include "report/table.h"

namespace jopt::test {

TEST_CASE("numbers are grouped, and times are never rounded down") {
  CHECK(withSeparators(999) == "999");
  CHECK(withSeparators(1234567) == "1,234,567");
  CHECK(withSign(-1000) == "-1,000");
  CHECK(asTime(12345, 100'000'000) == "123.45 us");
  CHECK(asTime(100'001, 100'000'000) == "1.01 ms");
  CHECK(asTime(UINT64_MAX, 1'000'000'000) == "18,446,744,073.71 s");
  CHECK(asChange(200, 150) == "-25.0%");
}

TEST_CASE("a table aligns characters, and drops an empty column") {
  Table table({"Name", "Unused", ">Cycles"});
  CHECK(table.text().empty());
  table.add({"Gr\u00F6\u00DFe", "", "5"});
  CHECK(table.text() == "Name   Cycles\nGr\u00F6\u00DFe       5\n");
}

}  // namespace jopt::test
