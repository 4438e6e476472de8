#include "report/html/witness_page.h"

#include "report/html/markup.h"
#include "report/html/page.h"

namespace jopt {

std::string witnessPage(const Setting& setting, std::span<const EntryBound> bounds, const Witness& witness) {
  Markup page;
  page.open("main");
  page.add("h1", "jopt witness");
  page.addTable(intervalRows(setting, bounds, witness));
  for (const std::string& finding : witness.findings) page.add("p", finding, {{"class", "failure"}});
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    page.add("h2", setting.nameOf(bounds[i].method));
    page.addTable(partingRows(setting.nameOf(bounds[i].method), witness.entries[i].partings));
    for (const std::string& pair : provedIn(bounds[i]))
      page.add("p",
               "A path through the branches at " + pair + " is proved impossible, and is not in the bound.");
  }
  page.close();
  return pageAround(page.text());
}

}  // namespace jopt
