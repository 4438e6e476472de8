#include "wcet/lp/rational.h"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <utility>

#include "support/error.h"

namespace jopt {
namespace {

using BigInteger =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

template <class Integer>
bool fitsMachineWord(const Integer& value) {
  return value > INT64_MIN && value <= INT64_MAX;
}

std::optional<BigInteger> parseDigits(std::string_view text) {
  if (text.empty() || !std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; }))
    return std::nullopt;
  BigInteger value = 0;
  for (const char digit : text) value = value * 10 + (digit - '0');
  return value;
}

}  // namespace

struct Rational::Big {
  BigInteger numerator;
  BigInteger denominator;
};

Rational Rational::reduced(__int128_t numerator, __int128_t denominator) {
  if (denominator != 1) {
    __int128_t divisor = denominator;
    for (__int128_t rest = numerator; rest != 0;) divisor = std::exchange(rest, divisor % rest);
    if ((divisor < 0) != (denominator < 0)) divisor = -divisor;
    numerator /= divisor;
    denominator /= divisor;
  }
  if (!fitsMachineWord(numerator) || !fitsMachineWord(denominator)) return from({numerator, denominator});
  Rational result(static_cast<std::int64_t>(numerator));
  result.denominator_ = static_cast<std::int64_t>(denominator);
  return result;
}

Rational Rational::from(const Big& value) {
  const BigInteger divisor = gcd(value.numerator, value.denominator) * value.denominator.sign();
  Big lowest{value.numerator / divisor, value.denominator / divisor};
  Rational result;
  if (fitsMachineWord(lowest.numerator) && fitsMachineWord(lowest.denominator)) {
    result.numerator_ = static_cast<std::int64_t>(lowest.numerator);
    result.denominator_ = static_cast<std::int64_t>(lowest.denominator);
  } else {
    result.big_ = std::make_shared<const Big>(std::move(lowest));
  }
  return result;
}

Rational::Big Rational::big() const {
  return big_ ? *big_ : Big{numerator_, denominator_};
}

std::optional<Rational> Rational::parse(std::string_view text) {
  const bool isNegative = text.starts_with('-');
  if (isNegative) text.remove_prefix(1);
  const std::size_t slash = text.find('/');
  const std::optional<BigInteger> numerator = parseDigits(text.substr(0, slash));
  const std::optional<BigInteger> denominator =
      parseDigits(slash == std::string_view::npos ? "1" : text.substr(slash + 1));
  if (!numerator || !denominator || *denominator == 0) return std::nullopt;
  return from({isNegative ? -*numerator : *numerator, *denominator});
}

std::string Rational::text() const {
  const Big value = big();
  return value.denominator == 1 ? value.numerator.str()
                                : value.numerator.str() + "/" + value.denominator.str();
}

int Rational::sign() const {
  if (big_) return big_->numerator.sign();
  return numerator_ < 0 ? -1 : static_cast<int>(numerator_ > 0);
}

Rational Rational::floor() const {
  if (!big_) return numerator_ / denominator_ - (numerator_ % denominator_ < 0 ? 1 : 0);
  const auto& [numerator, denominator] = *big_;
  return from({numerator / denominator - (numerator % denominator < 0 ? 1 : 0), 1});
}

std::optional<std::uint64_t> Rational::count() const {
  const Rational whole = floor();
  if (whole.big_ || whole.numerator_ < 0) return std::nullopt;
  return whole.numerator_;
}

double Rational::approximate() const {
  if (!big_) return static_cast<double>(numerator_) / static_cast<double>(denominator_);
  return static_cast<double>(big_->numerator / big_->denominator) +
         static_cast<double>(big_->numerator % big_->denominator * INT32_MAX / big_->denominator) / INT32_MAX;
}

Rational operator+(const Rational& a, const Rational& b) {
  if (a.big_ || b.big_) {
    const Rational::Big x = a.big();
    const Rational::Big y = b.big();
    return Rational::from(
        {x.numerator * y.denominator + y.numerator * x.denominator, x.denominator * y.denominator});
  }
  return Rational::reduced(
      __int128_t(a.numerator_) * b.denominator_ + __int128_t(b.numerator_) * a.denominator_,
      __int128_t(a.denominator_) * b.denominator_);
}

Rational operator*(const Rational& a, const Rational& b) {
  if (a.big_ || b.big_) {
    const Rational::Big x = a.big();
    const Rational::Big y = b.big();
    return Rational::from({x.numerator * y.numerator, x.denominator * y.denominator});
  }
  return Rational::reduced(__int128_t(a.numerator_) * b.numerator_,
                           __int128_t(a.denominator_) * b.denominator_);
}

Rational operator/(const Rational& a, const Rational& b) {
  ensure(!b.isZero(), "no division by zero");
  if (!b.big_) return a * Rational::reduced(b.denominator_, b.numerator_);
  return a * Rational::from({b.big_->denominator, b.big_->numerator});
}

}  // namespace jopt
