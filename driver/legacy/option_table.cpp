#include "driver/legacy/option_table.h"

#include <algorithm>
#include <map>

#include "driver/cli/arguments.h"

namespace jopt {
namespace {

// Each is `name=default`, or a name alone if no default matters.
constexpr std::string_view sharedLegacyOptions =
    "classpath=java/target/dist/classes outdir=java/target/dist roots libraries hw-objects mm=main arch=JOP "
    "wcet-model=${arch} "
    "splib=java/target/src/common:java/target/src/jdk_base:java/target/src/jdk11:java/target/src/rtapi "
    "sp=${splib}:java/target/src/app:java/target/src/bench:java/target/src/test "
    "jop-cmp=false jop-cmp-cpus=8 jop-cmp-timeslot=10 jop-rws=1 jop-wws=2 cache-blocks=16 "
    "cache-size-words=1024 cache-impl=FIFO_VARBLOCK_CACHE "
    "ipet-cache-approx=ALL_FIT_REGIONS target-method=measure reportdir=${outdir}/report";

constexpr std::string_view jcoptersOwnOptions =
    "classdir=${outdir}/classes optimize=1 max-code-size use-wca=false wca-target=measure exclude ignore "
    "inline-libs=false exclude-wca-targets=false simple-inliner=true remove-unused-members=true "
    "cleanup-cp=true";

constexpr std::string_view wcasOwnOptions =
    "projectname result-file results-append=false results-performance=true report-generation=true "
    "wcet-reportdir=${reportdir}";

constexpr std::string_view meaninglessLegacyOptions =
    "callstring-length use-dfa=false dfa-cache-dir dfa-analyze-boot=false linkinfo-path load-linkinfo=true "
    "read-sourcelines write-sourcelines ipet-assume-miss-once-on-invoke=false ipet-dump-ilp=true ipet-out "
    "jop-ocache-associativity jop-ocache-words-per-line jop-ocache-fill "
    "jop-ocache-hit-cycles jop-ocache-load-field-cycles jop-ocache-load-block-cycles "
    "debug=false quiet=false verbose=false show-warn-only show-info-only error-log info-log "
    "cgdir program-dot dump-cachekey=false dump-callgraph dump-jvm-callgraph dump-target-callgraph "
    "dump-noim-calls=false exclude-libs=false exclude-natives=false experimental=false "
    "remove-const-fields=false skip-np-checks=false "
    "jvm-calls targets order use-wcep=true use-wcep-ef=false use-freq-only=false "
    "cache-analysis wca-cache-analysis dump-stats wcet-preprocess=false blocking-time-analysis=true "
    "templatedir "
    "uppaal-verifier uppaal-cache-approx uppaal-empty-initial-cache=false uppaal-progress-measure=true "
    "uppaal-collapse-leaves=false uppaal-convex-hull=false uppaal-tight-bounds=false uppaal-supergraph=false "
    "uppaal-treshold";

constexpr std::string_view fixedLegacyOptions =
    "showconfig=false jop-asm-file=asm/generated/jvmgen.asm jop-object-cache=false "
    "object-cache-analysis=false uppaal=false assume-reflection=false assume-dynloader=false "
    "allow-codemodify=true max-steps";

const std::vector<LegacyOption>& legacyOptionTable() {
  static const std::vector<LegacyOption> table = [] {
    using enum LegacyOption::Treatment;
    std::vector<LegacyOption> options;
    const auto add = [&](std::string_view list, LegacyOption::Treatment treatment,
                         std::optional<LegacyTool> onlyOf) {
      for (const std::string& row : splitAt(list, ' ')) {
        const std::vector<std::string> parts = splitAt(row, '=');
        options.push_back({parts.front(), parts.size() == 2 ? parts.back() : "", treatment, onlyOf});
      }
    };
    add(sharedLegacyOptions, Honoured, std::nullopt);
    add(jcoptersOwnOptions, Honoured, LegacyTool::Jcopter);
    add(wcasOwnOptions, Honoured, LegacyTool::Wca);
    add(meaninglessLegacyOptions, Meaningless, std::nullopt);
    add(fixedLegacyOptions, OnlyDefault, std::nullopt);
    return options;
  }();
  return table;
}

}  // namespace

std::string_view withoutLegacyGroup(std::string_view spelling) {
  for (const std::string_view group : {"jop.", "debug.", "opt.", "inline.", "greedy."}) {
    if (spelling.starts_with(group)) return spelling.substr(group.size());
  }
  return spelling;
}

const LegacyOption* findLegacyOption(std::string_view spelling) {
  static const std::map<std::string_view, std::string_view> letters{
      {"c", "classpath"}, {"cp", "classpath"}, {"o", "outdir"}, {"O", "optimize"},
      {"d", "debug"},     {"q", "quiet"},      {"v", "verbose"}};
  const std::string_view name =
      letters.contains(spelling) ? letters.at(spelling) : withoutLegacyGroup(spelling);
  const auto found = std::ranges::find(legacyOptionTable(), name, &LegacyOption::name);
  return found == legacyOptionTable().end() ? nullptr : &*found;
}

std::vector<std::string> legacyOptionNames() {
  std::vector<std::string> names;
  for (const LegacyOption& option : legacyOptionTable()) names.push_back("--" + option.name);
  return names;
}

}  // namespace jopt
