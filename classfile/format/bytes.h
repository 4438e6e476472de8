#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/error.h"

namespace jopt {

/// Reads big-endian numbers. Throws BadInput at the end of the data.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

  std::string_view take(std::size_t count) {
    if (count > bytes_.size() - position_) throw BadInput("it ends too early");
    position_ += count;
    return {bytes_.data() + position_ - count, count};
  }
  std::uint8_t u1() { return static_cast<std::uint8_t>(number(1)); }
  std::uint16_t u2() { return static_cast<std::uint16_t>(number(2)); }
  std::uint32_t u4() { return static_cast<std::uint32_t>(number(4)); }
  std::uint64_t u8() { return number(8); }
  std::int32_t s1() { return static_cast<std::int8_t>(u1()); }
  std::int32_t s2() { return static_cast<std::int16_t>(u2()); }
  std::int32_t s4() { return static_cast<std::int32_t>(u4()); }

  std::size_t position() const { return position_; }
  std::string_view rest() const { return bytes_.substr(position_); }
  bool atEnd() const { return position_ == bytes_.size(); }
  void expectEnd() const {
    if (!atEnd()) throw BadInput("it has bytes after its end");
  }

 private:
  std::uint64_t number(std::size_t count) {
    const char* const digits = take(count).data();
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < count; ++i) value = value << 8 | static_cast<std::uint8_t>(digits[i]);
    return value;
  }

  std::string_view bytes_;
  std::size_t position_ = 0;
};

/// Writes the low bytes of numbers, big-endian.
class ByteWriter {
 public:
  void u1(std::uint64_t value) { bytes_.push_back(static_cast<char>(value)); }
  void u2(std::uint64_t value) {
    u1(value >> 8);
    u1(value);
  }
  void u4(std::uint64_t value) {
    u2(value >> 16);
    u2(value);
  }
  void u8(std::uint64_t value) {
    u4(value >> 32);
    u4(value);
  }
  /// The length of a table. Throws DemandNotMet if it does not fit.
  void count(std::size_t value) {
    if (value > UINT16_MAX) throw DemandNotMet("a table would be too long for a class file");
    u2(value);
  }
  void append(std::string_view bytes) { bytes_ += bytes; }
  void patchU2(std::size_t position, std::uint64_t value) {
    bytes_[position] = static_cast<char>(value >> 8);
    bytes_[position + 1] = static_cast<char>(value);
  }

  std::size_t size() const { return bytes_.size(); }
  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

}  // namespace jopt
