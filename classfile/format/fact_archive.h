#pragma once

#include <concepts>
#include <optional>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "classfile/format/bytes.h"
#include "classfile/model/flow_facts.h"

// A compact encoding of plain values. Numbers take seven bits to a byte. A symbol or an origin is spelt out
// where it first occurs, and numbered from then on.

namespace jopt {

/// Version 1 has no times of loops, no receivers and no unrolling, and four kinds of fact in the place of
/// FlowBound.
constexpr unsigned factArchiveVersion = 2;

template <class T, class... Types>
concept OneOfTypes = (std::same_as<std::remove_const_t<T>, Types> || ...);

template <class T>
concept ArchivedNumber = std::integral<T> || std::is_enum_v<T>;

/// Passes all members of a struct to `archive`. One that is new or has grown does not compile until it is
/// listed here, which calls for a new version of the attribute.
template <class Struct>
void archiveMembers(auto& archive, Struct& value) {
  if constexpr (OneOfTypes<Struct, RecursionBound, ReadRange, FactDefect, FieldRange, LoopTime,
                           StatedReceivers, ReceiverFact>) {
    auto& [a, b] = value;
    archive(a, b);
  } else if constexpr (OneOfTypes<Struct, FactSource, FormulaStep, ArgumentRange, StatedCost, MemberFacts,
                                  WaitingTime>) {
    auto& [a, b, c] = value;
    archive(a, b, c);
  } else if constexpr (OneOfTypes<Struct, MemberRef, StatedRange>) {
    auto& [a, b, c, d] = value;
    archive(a, b, c, d);
  } else {
    static_assert(OneOfTypes<Struct, FlowBound, FlowFacts>);
    auto& [a, b, c, d, e, f] = value;
    archive(a, b, c, d, e, f);
  }
}

class FactWriter {
 public:
  explicit FactWriter(ByteWriter& out) : out_(out) {}
  void operator()(const auto&... values) { (write(values), ...); }

 private:
  struct OriginHash {
    std::size_t operator()(Origin origin) const { return origin.hash(); }
  };

  void writeNumber(std::uint64_t number);
  void write(const std::string& text);
  void write(Symbol symbol);
  void write(Origin origin);
  template <class T>
  void write(const std::vector<T>& values) {
    writeNumber(values.size());
    for (const T& value : values) write(value);
  }
  template <class T>
  void write(const std::optional<T>& value) {
    write(value.has_value());
    if (value) write(*value);
  }
  template <class T>
  void write(const T& value) {
    if constexpr (ArchivedNumber<T>) {
      writeNumber(static_cast<std::uint64_t>(value));
    } else {
      archiveMembers(*this, value);
    }
  }

  ByteWriter& out_;
  std::unordered_map<Symbol, std::size_t> symbols_;
  std::unordered_map<Origin, std::size_t, OriginHash> origins_{{Origin(), 0}};
};

/// Throws BadInput.
class FactReader {
 public:
  FactReader(ByteReader& in, unsigned version) : in_(in), version_(version) {}
  void operator()(auto&... values) { (read(values), ...); }

 private:
  struct KnownOrigin {
    Origin origin;
    unsigned depth = 0;
  };

  std::uint64_t readNumber();
  void read(std::string& text);
  void read(Symbol& symbol);
  void read(Origin& origin) { origin = readOrigin(0).origin; }
  KnownOrigin readOrigin(unsigned depth);
  void read(FlowFacts& facts);
  void readFirstVersionOfBounds(std::vector<FlowBound>& bounds);
  template <class T>
  void read(std::vector<T>& values) {
    for (std::uint64_t count = readNumber(); count > 0; --count) read(values.emplace_back());
  }
  template <class T>
  void read(std::optional<T>& value) {
    if (readNumber() != 0) read(value.emplace());
  }
  template <class T>
  void read(T& value) {
    if constexpr (ArchivedNumber<T>) {
      value = static_cast<T>(readNumber());
    } else {
      archiveMembers(*this, value);
    }
  }

  ByteReader& in_;
  unsigned version_;
  std::vector<Symbol> symbols_;
  std::vector<KnownOrigin> origins_{1};
};

}  // namespace jopt
