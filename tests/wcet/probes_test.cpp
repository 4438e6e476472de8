#include <catch2/catch.hpp>
#include <cmath>
#include <iterator>
#include <sstream>

#include "support/files.h"
#include "tests/support/bounding.h"
#include "tests/support/paths.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

struct ProbeHardware {
  int readWait;
  int writeWait;
  int cacheBytes;
  int cacheBlocks;
};

/// In the order of the columns of cycles.tsv.
const std::vector<ProbeHardware> probeHardware = {
    {1, 2, 4096, 16}, {1, 2, 2048, 4}, {2, 3, 4096, 32}, {3, 5, 2048, 8}, {3, 5, 4096, 16}};

TEST_CASE("the probes' bounds hold on the hardware, and are close to it", "[wcet][probes]") {
  const std::size_t column = GENERATE(0, 1, 2, 3, 4);
  const ProbeHardware& hardware = probeHardware[column];
  const std::vector<std::string> settings = {"read-wait=" + std::to_string(hardware.readWait),
                                             "write-wait=" + std::to_string(hardware.writeWait),
                                             "cache-bytes=" + std::to_string(hardware.cacheBytes),
                                             "cache-blocks=" + std::to_string(hardware.cacheBlocks)};
  const BoundedProgram annotated(compiledProbes(), {.settings = settings});
  const BoundedProgram bare(compiledProbes(), {.settings = settings, .readsSources = false});

  std::istringstream table(readTextFile(sourceFolder() / "tests/programs/probes/cycles.tsv"));
  std::string line;
  std::getline(table, line);
  double logRatios = 0;
  int ratios = 0;
  while (std::getline(table, line)) {
    std::istringstream fields(line);
    const std::vector<std::string> row{std::istream_iterator<std::string>(fields), {}};
    const bool usesSoftware = row[2] != "-";
    const std::uint64_t measured = std::stoull(row[5 + column]);
    const std::uint64_t bound = (usesSoftware ? annotated : bare).bound("probe." + row[0] + ".run").bound;
    CAPTURE(row[0], column);
    // The measurement may hold the reloading of the caller.
    CHECK(bound + 2 + 6 * hardware.readWait >= measured);
    if (row[0] == "Empty" || row[0] == "Arith" || row[0] == "Locals") CHECK(bound == measured);
    if (usesSoftware) continue;
    logRatios += std::log(static_cast<double>(bound) / static_cast<double>(measured));
    ++ratios;
  }
  CHECK(ratios == 10);
  CHECK(std::exp(logRatios / ratios) <= 1.10);
}

}  // namespace
}  // namespace jopt::test
