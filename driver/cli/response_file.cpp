#include "driver/cli/response_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/error.h"
#include "support/files.h"

namespace jopt {
namespace {

constexpr int deepestResponseFile = 16;

std::vector<std::string> wordsInResponseFile(const std::filesystem::path& file) {
  const std::string text = readTextFile(file) + '\n';
  std::vector<std::string> words;
  std::string word;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '#' && word.empty()) {
      at = text.find('\n', at);
    } else if (c == '"' || c == '\'') {
      const std::size_t close = text.find_first_of(std::string{c, '\n'}, at + 1);
      if (text[close] != c) {
        const auto line = std::ranges::count(std::string_view(text).substr(0, at), '\n') + 1;
        throw BadInput(fmt::format("{}:{}: this {} is not closed", file.string(), line, c));
      }
      word.append(text, at + 1, close - at - 1);
      at = close;
    } else if (c == '\\' && std::string_view("\n \"'").find(text[at + 1]) != std::string_view::npos) {
      if (text[++at] != '\n') word += text[at];
    } else if (c != ' ' && c != '\t' && c != '\n') {
      word += c;
    } else if (!word.empty()) {
      words.push_back(std::exchange(word, {}));
    }
  }
  return words;
}

void expandInto(std::vector<std::string>& result, const std::vector<std::string>& words,
                const std::filesystem::path& folder, int depth) {
  for (const std::string& word : words) {
    if (!word.starts_with('@') || word.size() == 1) {
      result.push_back(word);
      continue;
    }
    const std::filesystem::path file = folder / word.substr(1);
    if (depth == deepestResponseFile) {
      throw BadInput(fmt::format("{}: response files include each other in a circle", file.string()));
    }
    expandInto(result, wordsInResponseFile(file), folder, depth + 1);
  }
}

}  // namespace

std::vector<std::string> expandResponseFiles(const std::vector<std::string>& words,
                                             const std::filesystem::path& folder) {
  std::vector<std::string> result;
  expandInto(result, words, folder, 0);
  return result;
}

}  // namespace jopt
