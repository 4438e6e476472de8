#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace jopt {

/// An exact fraction of any size. Those that fit machine words, which is nearly all, allocate nothing.
class Rational {
 public:
  Rational() = default;
  Rational(std::signed_integral auto value) : numerator_(value) {}
  Rational(std::unsigned_integral auto value) : Rational(reduced(value, 1)) {}

  /// `-3` or `7/2`. Empty for any other text.
  static std::optional<Rational> parse(std::string_view text);
  std::string text() const;

  int sign() const;
  bool isZero() const { return !big_ && numerator_ == 0; }
  Rational floor() const;
  /// The floor, if it is from 0 to the greatest long.
  std::optional<std::uint64_t> count() const;
  double approximate() const;

  friend Rational operator+(const Rational& a, const Rational& b);
  friend Rational operator*(const Rational& a, const Rational& b);
  friend Rational operator/(const Rational& a, const Rational& b);
  friend Rational operator-(const Rational& a, const Rational& b) { return a + b * -1; }
  Rational& operator+=(const Rational& other) { return *this = *this + other; }
  Rational& operator-=(const Rational& other) { return *this = *this - other; }

  friend std::strong_ordering operator<=>(const Rational& a, const Rational& b) {
    return (a - b).sign() <=> 0;
  }
  friend bool operator==(const Rational& a, const Rational& b) { return (a - b).isZero(); }

 private:
  struct Big;

  static Rational reduced(__int128_t numerator, __int128_t denominator);
  static Rational from(const Big& value);
  Big big() const;

  std::int64_t numerator_ = 0;
  std::int64_t denominator_ = 1;  ///< Positive, and with no factor of the numerator.
  std::shared_ptr<const Big> big_;
};

}  // namespace jopt
