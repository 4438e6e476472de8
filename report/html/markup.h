#pragma once

#include <tinyxml2.h>

#include <initializer_list>
#include <string>

#include "report/table.h"

namespace jopt {

/// Writes HTML in which all text stays text.
class Markup {
 public:
  using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

  void open(const char* tag, Attributes attributes = {}) {
    printer_.OpenElement(tag, true);
    for (const auto& [name, value] : attributes) printer_.PushAttribute(name, value.c_str());
  }
  void close() { printer_.CloseElement(true); }
  void add(const char* tag, const std::string& text, Attributes attributes = {}) {
    open(tag, attributes);
    printer_.PushText(text.c_str());
    close();
  }
  template <class Texts = std::initializer_list<std::string>>
  void addRow(const char* cell, const Texts& texts) {
    open("tr");
    for (const std::string& text : texts) add(cell, text);
    close();
  }
  void addTable(Rows rows) {
    for (std::string& heading : rows.front()) heading.erase(0, heading.starts_with('>') ? 1 : 0);
    open("table");
    for (const std::vector<std::string>& row : rows) addRow(&row == rows.data() ? "th" : "td", row);
    close();
  }
  std::string text() const { return printer_.CStr(); }

 private:
  tinyxml2::XMLPrinter printer_{nullptr, true};
};

}  // namespace jopt
