#include "report/table.h"

#include <algorithm>
#include <span>
#include <sstream>
#include <utility>

namespace jopt {
namespace {

constexpr std::size_t screenWidth = 100;

std::size_t charactersIn(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

Table::Table(std::vector<std::string> headings) {
  for (std::string& heading : headings) {
    alignsRight_.push_back(heading.starts_with('>'));
    if (alignsRight_.back()) heading.erase(0, 1);
  }
  rows_.push_back(std::move(headings));
}

std::string Table::text() const {
  if (rows_.size() == 1) return {};
  std::vector<std::string> lines(rows_.size());
  for (std::size_t column = 0; column < alignsRight_.size(); ++column) {
    std::size_t width = 0;
    for (std::size_t row = 1; row < rows_.size(); ++row) {
      width = std::max(width, charactersIn(rows_[row][column]));
    }
    if (width == 0) continue;
    width = std::max(width, charactersIn(rows_[0][column]));
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const std::string& cell = rows_[row][column];
      const std::string padding(width - charactersIn(cell), ' ');
      lines[row].append(alignsRight_[column] ? padding + cell : cell + padding).append("  ");
    }
  }
  std::string text;
  for (const std::string& line : lines) text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  return text;
}

std::string tableOf(const Rows& rows) {
  Table table(rows.front());
  for (const std::vector<std::string>& row : std::span(rows).subspan(1)) table.add(row);
  return table.text();
}

std::string wrapped(std::string_view lead, std::string_view text, std::size_t column) {
  std::string result;
  std::string line(lead);
  std::istringstream words{std::string(text)};
  bool first = true;
  for (std::string word; words >> word; first = false) {
    if (first ? line.size() >= column : line.size() + word.size() >= screenWidth) {
      result += std::exchange(line, {}) + '\n';
    }
    line.resize(std::max(line.size() + 1, column), ' ');
    line += word;
  }
  return result + line + '\n';
}

}  // namespace jopt
