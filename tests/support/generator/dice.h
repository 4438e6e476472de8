#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace jopt::test {

/// The standard fixes the numbers of the engine but not those of its distributions, so none is used.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}
  unsigned below(std::size_t limit) { return static_cast<unsigned>(engine_() % limit); }
  bool percent(unsigned chance) { return below(100) < chance; }
  template <class T>
  T among(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

 private:
  std::mt19937_64 engine_;
};

/// The text with each `$` and the letter after it replaced by `placeholder(letter)`.
std::string expandTemplate(std::string_view text, const auto& placeholder) {
  std::string expanded;
  for (std::size_t i = 0; i < text.size(); ++i)
    expanded += text[i] == '$' ? placeholder(text[++i]) : std::string(1, text[i]);
  return expanded;
}

}  // namespace jopt::test
