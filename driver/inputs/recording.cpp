#include "driver/inputs/recording.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace jopt {
namespace {

struct Row {
  std::vector<std::string> cells;
  std::size_t line;
};

/// As RFC 4180 has it, with any separator.
std::vector<Row> rowsOf(const std::string& text, char separator) {
  std::vector<Row> rows{{{""}, 1}};
  std::size_t line = 1;
  bool isQuoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::string& cell = rows.back().cells.back();
    line += text[at] == '\n' ? 1 : 0;
    if (text[at] == '"' && isQuoted && text[at + 1] == '"') {
      cell += text[at++];
    } else if (text[at] == '"' && (isQuoted || withoutBlanksAround(cell).empty())) {
      isQuoted = !isQuoted;
    } else if (text[at] == separator && !isQuoted) {
      rows.back().cells.emplace_back();
    } else if (text[at] == '\n' && !isQuoted) {
      rows.push_back({{""}, line});
    } else {
      cell += text[at];
    }
  }
  for (Row& row : rows) std::ranges::transform(row.cells, row.cells.begin(), withoutBlanksAround);
  std::erase_if(rows, [](const Row& row) { return std::ranges::all_of(row.cells, &std::string::empty); });
  return rows;
}

std::string numberIn(std::string cell, char separator, const std::string& place) {
  static const std::regex ambiguous(R"([-+]?[1-9]\d{0,2},\d{3})");
  static const std::regex withDecimalComma(R"([-+]?\d+,\d+([eE][-+]?\d+)?)");
  static const std::regex maybeThousands(R"([-+]?[1-9]\d{0,2}\.\d{3})");
  if ((separator != ';' && std::regex_match(cell, ambiguous)) ||
      (separator == ';' && std::regex_match(cell, maybeThousands)))
    throw BadInput(
        fmt::format("{}: in '{}', the mark could be a decimal one or separate thousands. Save the column "
                    "with a point and commas between the cells.",
                    place, cell));
  if (std::regex_match(cell, withDecimalComma)) std::ranges::replace(cell, ',', '.');
  return cell;
}

}  // namespace

std::vector<RecordedCell> readColumn(const std::filesystem::path& file, const std::string& heading) {
  const std::string text = readTextFile(file);
  const auto isHeading = [&](const std::string& cell) { return inLowerCase(cell) == inLowerCase(heading); };
  const auto hasHeading = [&](const Row& row) { return std::ranges::any_of(row.cells, isHeading); };
  // A file of one column is read with the first, so that a decimal comma splits nothing.
  for (const char separator : {'\t', ';', ',', '|'}) {
    const std::vector<Row> rows = rowsOf(text, separator);
    const auto header = std::ranges::find_if(rows, hasHeading);
    if (header == rows.end()) continue;
    const auto placeOf = [&](const Row& row) { return fmt::format("{}:{}", file.string(), row.line); };
    if (std::ranges::count_if(header->cells, isHeading) > 1)
      throw BadInput(fmt::format("{}: two columns are named '{}'", placeOf(*header), heading));
    const std::size_t column = std::ranges::find_if(header->cells, isHeading) - header->cells.begin();
    std::vector<RecordedCell> cells;
    for (const Row& row : std::ranges::subrange(header + 1, rows.end())) {
      const auto fail = [&](std::string_view problem) {
        throw BadInput(fmt::format("{}: {}", placeOf(row), problem));
      };
      if (row.cells == header->cells) continue;
      if (column >= row.cells.size() || row.cells[column].empty())
        fail(fmt::format("the row has no value for '{}'", heading));
      if (std::any_of(row.cells.begin() + std::min(std::ssize(header->cells), std::ssize(row.cells)),
                      row.cells.end(), [](const std::string& cell) { return !cell.empty(); }))
        fail("the row has more cells than the headings");
      if (const std::string first = inLowerCase(row.cells[0]);
          first.starts_with("total") || first.starts_with("sum"))
        fail("this looks like a row of totals; remove it");
      cells.push_back({numberIn(row.cells[column], separator, placeOf(row)), placeOf(row)});
    }
    if (cells.empty())
      throw BadInput(fmt::format("{}: there are no rows below the headings", placeOf(*header)));
    return cells;
  }
  throw BadInput(fmt::format("{}: no column has the heading '{}'", file.string(), heading));
}

}  // namespace jopt
