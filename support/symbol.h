#pragma once

#include <compare>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace jopt {

/// An interned string: one word to copy and to compare. Order and hash depend on the text alone, so results
/// do not depend on which thread interned a name first. Names from class files stay in modified UTF-8.
class Symbol {
 public:
  struct Entry {
    std::string text;
    std::size_t hash;
  };

  Symbol() = default;
  explicit Symbol(std::string_view text);

  std::string_view view() const { return entry_ ? std::string_view(entry_->text) : std::string_view(); }
  std::string str() const { return std::string(view()); }
  bool empty() const { return entry_ == nullptr; }
  std::size_t hash() const { return entry_ ? entry_->hash : 0; }

  /// Quicker, as it reads no memory, but it differs from run to run. For tables that are never walked.
  std::size_t addressHash() const { return std::hash<const Entry*>()(entry_); }

  bool operator==(const Symbol&) const = default;
  bool operator==(std::string_view text) const { return view() == text; }
  std::strong_ordering operator<=>(const Symbol& other) const {
    return entry_ == other.entry_ ? std::strong_ordering::equal : view() <=> other.view();
  }

 private:
  const Entry* entry_ = nullptr;
};

constexpr std::size_t combineHashes(std::size_t seed, std::size_t value) {
  return (seed ^ value) * 0x9E3779B97F4A7C15ULL + (seed >> 29);
}

}  // namespace jopt

template <>
struct std::hash<jopt::Symbol> {
  std::size_t operator()(jopt::Symbol symbol) const noexcept { return symbol.hash(); }
};
