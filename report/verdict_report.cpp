#include "report/verdict_report.h"

#include <fmt/format.h>

#include "report/json.h"
#include "report/numbers.h"
#include "report/table.h"

namespace jopt {
namespace {

using symbolic::Verdict;

constexpr std::array<std::pair<Verdict, std::string_view>, 4> tallied{{{Verdict::Proved, "proved"},
                                                                       {Verdict::Tested, "tested"},
                                                                       {Verdict::Unchecked, "unchecked"},
                                                                       {Verdict::Differs, "differing"}}};

}  // namespace

std::vector<const MethodVerdict*> worstFirst(std::span<const MethodVerdict> verdicts) {
  std::vector<const MethodVerdict*> sorted;
  for (const MethodVerdict& verdict : verdicts) sorted.push_back(&verdict);
  std::ranges::stable_sort(sorted, std::greater(),
                           [](const MethodVerdict* each) { return each->comparison.verdict; });
  return sorted;
}

std::string tallyOf(std::span<const MethodVerdict> verdicts) {
  std::vector<std::string> parts;
  parts.reserve(tallied.size());
  for (const auto& [verdict, word] : tallied)
    parts.push_back(fmt::format("{} {}", withSeparators(countOf(verdicts, verdict)), word));
  return fmt::to_string(fmt::join(parts, ", "));
}

Json tallyJson(std::span<const MethodVerdict> verdicts) {
  Json tally;
  for (const auto& [verdict, word] : tallied) tally[std::string(word)] = countOf(verdicts, verdict);
  return tally;
}

Json verdictJson(const Setting& setting, const MethodVerdict& verdict) {
  const symbolic::Comparison& comparison = verdict.comparison;
  Json json{{"method", setting.nameOf(verdict.method)},
            {"verdict", nameOf(comparison.verdict)},
            {"reason", comparison.reason},
            {"input", nullptr}};
  if (const std::optional<symbolic::Difference>& difference = comparison.difference) {
    json["input"] = {{"arguments", difference->arguments}, {"given", difference->given}};
    json["before"] = difference->before;
    json["after"] = difference->after;
  }
  if (!verdict.reproducer.empty()) json["reproducer"] = verdict.reproducer;
  return json;
}

std::string verdictSummary(const Setting& setting, std::span<const MethodVerdict> verdicts) {
  constexpr std::size_t mostProofsListed = 20;
  std::string differences;
  Table others({"Method", "Verdict", "Why"});
  for (const MethodVerdict* each : worstFirst(verdicts)) {
    const auto& [verdict, reason, difference] = each->comparison;
    const std::string name = setting.nameOf(each->method);
    if (difference) {
      differences += name + " differs\n" + wrapped("  Input: ", textOfInput(*difference), 10) +
                     wrapped("  Before:", "it " + difference->before, 10) +
                     wrapped("  After: ", "it " + difference->after, 10) + "\n";
    } else if (verdict != Verdict::Proved || verdicts.size() <= mostProofsListed) {
      others.add({name, std::string(nameOf(verdict)), reason});
    }
  }
  const std::string table = others.text();
  return fmt::format("{}{}{}{}: {}\n", differences, table, table.empty() ? "" : "\n",
                     counted(verdicts.size(), "method"), tallyOf(verdicts));
}

std::string verdictDocument(const Setting& setting, std::span<const MethodVerdict> verdicts) {
  Json document = newDocument();
  document["checked"] = tallyJson(verdicts);
  Json& methods = document["methods"] = Json::array();
  for (const MethodVerdict& verdict : verdicts) methods.push_back(verdictJson(setting, verdict));
  return toText(document);
}

}  // namespace jopt
