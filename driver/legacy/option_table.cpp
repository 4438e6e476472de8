#include "driver/legacy/option_table.h"

#include <algorithm>
#include <map>

#include "driver/cli/arguments.h"

namespace jopt {
namespace {

// Each is `name=default`, or a name alone if no default matters.
constexpr std::string_view honouredLegacyOptions =
    "classpath=java/target/dist/classes outdir=java/target/dist classdir=${outdir}/classes projectname roots "
    "libraries hw-objects arch=JOP wcet-model=${arch} "
    "splib=java/target/src/common:java/target/src/jdk_base:java/target/src/jdk11:java/target/src/rtapi "
    "sp=${splib}:java/target/src/app:java/target/src/bench:java/target/src/test "
    "jop-rws jop-wws cache-blocks cache-size-words cache-impl=FIFO_VARBLOCK_CACHE "
    "ipet-cache-approx=ALL_FIT_REGIONS "
    "optimize=1 max-code-size use-wca=false wca-target=measure exclude remove-unused-members=true "
    "target-method=measure result-file results-append=false results-performance=true report-generation=true "
    "reportdir=${outdir}/report wcet-reportdir=${reportdir}";

constexpr std::string_view meaninglessLegacyOptions =
    "callstring-length use-dfa=false dfa-cache-dir dfa-analyze-boot=false linkinfo-path load-linkinfo=true "
    "read-sourcelines write-sourcelines ipet-assume-miss-once-on-invoke=false ipet-dump-ilp=true ipet-out "
    "jop-cmp-cpus jop-cmp-timeslot jop-ocache-associativity jop-ocache-words-per-line jop-ocache-fill=false "
    "jop-ocache-hit-cycles jop-ocache-load-field-cycles jop-ocache-load-block-cycles "
    "showconfig=false debug=false quiet=false verbose=false show-warn-only show-info-only error-log info-log "
    "cgdir program-dot dump-cachekey=false dump-callgraph dump-jvm-callgraph dump-target-callgraph "
    "dump-noim-calls=false ignore exclude-libs=false exclude-natives=false experimental=false "
    "simple-inliner=true cleanup-cp=true remove-const-fields=false inline-libs=false skip-np-checks=false "
    "jvm-calls exclude-wca-targets=false targets order use-wcep=true use-wcep-ef=false use-freq-only=false "
    "cache-analysis wca-cache-analysis dump-stats wcet-preprocess=false blocking-time-analysis=true "
    "templatedir "
    "uppaal-verifier uppaal-cache-approx uppaal-empty-initial-cache=false uppaal-progress-measure=true "
    "uppaal-collapse-leaves=false uppaal-convex-hull=false uppaal-tight-bounds=false uppaal-supergraph=false "
    "uppaal-treshold";

constexpr std::string_view fixedLegacyOptions =
    "mm=main jop-asm-file=asm/generated/jvmgen.asm jop-cmp=false jop-object-cache=false "
    "object-cache-analysis=false uppaal=false assume-reflection=false assume-dynloader=false "
    "allow-codemodify=true max-steps";

const std::vector<LegacyOption>& legacyOptionTable() {
  static const std::vector<LegacyOption> table = [] {
    using enum LegacyOption::Treatment;
    std::vector<LegacyOption> options;
    for (const auto& [list, treatment] : {std::pair(honouredLegacyOptions, Honoured),
                                          {meaninglessLegacyOptions, Meaningless},
                                          {fixedLegacyOptions, OnlyDefault}}) {
      for (const std::string& row : splitAt(list, ' ')) {
        const std::vector<std::string> parts = splitAt(row, '=');
        options.push_back({parts.front(), parts.size() == 2 ? parts.back() : "", treatment});
      }
    }
    return options;
  }();
  return table;
}

}  // namespace

const LegacyOption* findLegacyOption(std::string_view spelling) {
  static const std::map<std::string_view, std::string_view> letters{
      {"c", "classpath"}, {"cp", "classpath"}, {"o", "outdir"}, {"O", "optimize"},
      {"d", "debug"},     {"q", "quiet"},      {"v", "verbose"}};
  const std::string_view name =
      letters.contains(spelling) ? letters.at(spelling) : spelling.substr(spelling.find('.') + 1);
  const auto found = std::ranges::find(legacyOptionTable(), name, &LegacyOption::name);
  return found == legacyOptionTable().end() ? nullptr : &*found;
}

std::vector<std::string> legacyOptionNames() {
  std::vector<std::string> names;
  for (const LegacyOption& option : legacyOptionTable()) names.push_back("--" + option.name);
  return names;
}

}  // namespace jopt
