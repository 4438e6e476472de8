#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jopt {

/// Columns of text for a terminal. A column whose cells are all empty is left out.
class Table {
 public:
  /// A heading that starts with `>` aligns its column to the right.
  explicit Table(std::vector<std::string> headings);

  void add(std::vector<std::string> cells) { rows_.push_back(std::move(cells)); }
  /// Empty if there are no rows.
  std::string text() const;

 private:
  std::vector<bool> alignsRight_;
  std::vector<std::vector<std::string>> rows_;
};

/// The headings first.
using Rows = std::vector<std::vector<std::string>>;
std::string tableOf(const Rows& rows);

/// `text` after `lead`, broken into lines that continue at `column`.
std::string wrapped(std::string_view lead, std::string_view text, std::size_t column);

}  // namespace jopt
