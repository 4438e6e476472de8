#include "report/html/verdict_page.h"

#include <tinyxml2.h>

#include "report/html/page.h"
#include "report/numbers.h"

namespace jopt {
namespace {

void addElement(tinyxml2::XMLPrinter& page, const char* tag, const std::string& text) {
  page.OpenElement(tag, true);
  page.PushText(text.c_str());
  page.CloseElement(true);
}

}  // namespace

std::string verdictPage(const Setting& setting, std::span<const MethodVerdict> verdicts) {
  tinyxml2::XMLPrinter page(nullptr, true);
  page.OpenElement("main", true);
  addElement(page, "h1", "jopt compare");
  addElement(page, "p", counted(verdicts.size(), "method") + ": " + tallyOf(verdicts));
  page.OpenElement("table", true);
  const auto addRow = [&](const char* cell, std::initializer_list<std::string> texts) {
    page.OpenElement("tr", true);
    for (const std::string& text : texts) addElement(page, cell, text);
    page.CloseElement(true);
  };
  addRow("th", {"Method", "Verdict", "Why", "Input"});
  for (const MethodVerdict* each : worstFirst(verdicts)) {
    const auto& [verdict, reason, difference] = each->comparison;
    addRow("td", {setting.nameOf(each->method), std::string(nameOf(verdict)), reason,
                  difference ? textOfInput(*difference) : ""});
  }
  page.CloseElement(true);
  page.CloseElement(true);
  return pageAround(page.CStr());
}

}  // namespace jopt
