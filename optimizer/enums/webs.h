#pragma once

#include <boost/container/flat_set.hpp>

#include "classfile/model/class.h"

namespace jopt {

/// Which words of a method's stack and locals must have one representation. A word is known by its source:
/// the instruction that pushed or stored it, a parameter, or a caught exception. Sources that meet in one
/// use, or that a load, a store or a comparison of references connects, form a web.
class Webs {
 public:
  using Source = std::uint32_t;
  using Sources = boost::container::flat_set<Source>;

  /// The code has no subroutines, and must outlive this.
  Webs(const Method& method, const Code& code);

  /// Sources below this are instructions.
  Source caught() const { return static_cast<Source>(code_.instructions.size()); }
  Source parameterIn(unsigned slot) const { return caught() + 1 + slot; }
  std::size_t size() const { return leaders_.size(); }

  /// One source stands for each web.
  Source webOf(Source source) const;
  bool isReached(InstructionIndex at) const { return frames_[at].has_value(); }
  /// For each word that the instruction pops, the deepest first. Those that only rearrange the stack have
  /// none.
  const std::vector<Sources>& operandsOf(InstructionIndex at) const { return operands_[at]; }
  /// Whether the word that an instruction pushes goes to one use only.
  bool isUsedOnce(Source source) const { return source < caught() && uses_[source] == 1; }

 private:
  struct Frame {
    std::vector<Sources> locals;
    std::vector<Sources> stack;
  };

  void flowTo(InstructionIndex at, const Frame& frame);
  void step(InstructionIndex at);
  void connect(InstructionIndex at);
  void join(const Sources& sources, Source other);

  const Code& code_;
  std::vector<std::optional<Frame>> frames_;
  std::vector<InstructionIndex> pending_;
  std::vector<std::vector<Sources>> operands_;
  std::vector<Source> leaders_;
  std::vector<unsigned> uses_;
};

}  // namespace jopt
