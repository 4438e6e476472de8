#pragma once

#include <string_view>
#include <vector>

namespace jopt {

/// Where a `for`, `while` or `do` stands, in characters from the start of its file.
struct LoopExtent {
  std::size_t begin = 0;
  std::size_t headEnd = 0;  ///< The parenthesis that closes its head, or else `begin`.
  std::size_t closing = 0;  ///< The `while` that ends a `do`, or 0.
  std::size_t last = 0;
  std::size_t body = 0;  ///< The brace that opens the method or lambda around it.

  bool encloses(std::size_t position) const { return begin < position && position <= last; }
};

/// In the order of the text, from which comments and the contents of literals must be gone.
std::vector<LoopExtent> findLoopStatements(std::string_view code);

}  // namespace jopt
