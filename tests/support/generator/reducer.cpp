#include "tests/support/generator/reducer.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace jopt::test {
namespace {

struct Piece {
  std::size_t begin;
  std::size_t end;
};

/// The members or statements inside so many braces. Each ends with a semicolon or a brace, outside of
/// parentheses.
std::vector<Piece> piecesAt(const std::string& source, int depth) {
  std::vector<Piece> pieces;
  std::size_t begin = 0;
  int braces = 0;
  int parentheses = 0;
  for (std::size_t at = 0; at < source.size(); ++at) {
    const char letter = source[at];
    parentheses += (letter == '(' ? 1 : 0) - (letter == ')' ? 1 : 0);
    if (parentheses > 0) continue;
    if (letter == '{' && ++braces == depth) begin = at + 1;
    if (letter == '}') --braces;
    if (braces == depth && (letter == ';' || letter == '}'))
      pieces.push_back({std::exchange(begin, at + 1), at + 1});
  }
  return pieces;
}

std::string without(std::string source, std::span<const Piece> pieces) {
  for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece)
    source.erase(piece->begin, piece->end - piece->begin);
  return source;
}

}  // namespace

std::string reduceSource(std::string source, const std::function<bool(const std::string&)>& isInteresting) {
  for (std::size_t length = 0; std::exchange(length, source.size()) != source.size();) {
    for (int depth = 1; !piecesAt(source, depth).empty(); ++depth) {
      for (std::size_t chunk = (piecesAt(source, depth).size() + 1) / 2; chunk > 0; chunk /= 2) {
        // From the end, since code names what stands before it.
        const std::vector<Piece> pieces = piecesAt(source, depth);
        for (std::size_t end = pieces.size(); end > 0; end -= std::min(chunk, end)) {
          std::string smaller = without(source, std::span(pieces).first(end).last(std::min(chunk, end)));
          if (isInteresting(smaller)) source = std::move(smaller);
        }
      }
    }
  }
  return source;
}

}  // namespace jopt::test
