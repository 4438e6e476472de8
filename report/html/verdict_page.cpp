#include "report/html/verdict_page.h"

#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/numbers.h"

namespace jopt {

std::string verdictPage(const Setting& setting, std::span<const MethodVerdict> verdicts) {
  Markup page;
  page.open("main");
  page.add("h1", "jopt compare");
  page.add("p", counted(verdicts.size(), "method") + ": " + tallyOf(verdicts));
  page.open("table");
  page.addRow("th", {"Method", "Verdict", "Why", "Input"});
  for (const MethodVerdict* each : worstFirst(verdicts)) {
    const auto& [verdict, reason, difference] = each->comparison;
    page.addRow("td", {setting.nameOf(each->method), std::string(nameOf(verdict)), reason,
                       difference ? textOfInput(*difference) : ""});
  }
  page.close();
  page.close();
  return pageAround(page.text());
}

}  // namespace jopt
