#pragma once

#include <cstdint>
#include <string>

#include "classfile/model/constant.h"

namespace jopt {

/// What unrolling has made of a loop, in iterations of the source.
struct Unrolling {
  std::uint16_t factor = 1;    ///< In each pass that goes back.
  std::uint16_t lastPass = 0;  ///< In the pass that leaves.
  std::uint16_t ahead = 0;     ///< Before the loop, where rotating has put them.

  /// Of a loop that has come to be tested at its end. If the test was in its middle, rotating has moved all
  /// that lay before it out of the loop.
  Unrolling testedAtEnd() const {
    return {factor, factor, static_cast<std::uint16_t>(ahead + lastPass % factor)};
  }
  bool operator==(const Unrolling&) const = default;
};

/// Where an instruction was written: a line of a method and, if it was inlined, the chain of calls that
/// brought it here. Origins are interned, so they are one word to copy and to compare.
class Origin {
 public:
  struct Frame;

  Origin() = default;
  /// `file` is the SourceFile attribute, and `line` is 0 where there is none.
  Origin(const MemberRef& method, Symbol file, std::uint32_t line);
  Origin(const MemberRef& method, Symbol file, std::uint32_t line, Origin caller);

  bool known() const { return frame_ != nullptr; }
  const MemberRef& method() const;
  Symbol file() const;
  std::uint32_t line() const;
  /// The call that this code replaced; unknown if it was not inlined.
  Origin caller() const;

  /// This chain of frames, continued by those of `call`.
  Origin inlinedAt(Origin call) const;

  /// The test that ends a loop tells reports how it was unrolled.
  Unrolling unrolling() const;
  Origin with(Unrolling unrolling) const;

  /// `File.java:12`, or the method's name where there are no debug tables.
  std::string place() const;

  /// The last frame of the chain: the place in the method that now holds the code.
  Origin outermost() const;

  /// For hash tables only: it differs from run to run.
  std::size_t hash() const { return std::hash<const Frame*>()(frame_); }

  bool operator==(const Origin&) const = default;

 private:
  explicit Origin(const Frame* frame) : frame_(frame) {}

  const Frame* frame_ = nullptr;
};

}  // namespace jopt
