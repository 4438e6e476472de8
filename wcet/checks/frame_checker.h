#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "ir/graph/cfg.h"
#include "ir/graph/loops.h"
#include "targets/simulator/observer.h"
#include "wcet/wcet.h"

namespace jopt {

/// The worst that was seen of each fact that was broken.
class BrokenFacts {
 public:
  /// `what` has a `{}` for the value that was seen, and then one for the limit.
  void note(const FactSource& source, const char* what, std::int64_t seen, std::int64_t limit);
  void noteReceiver(const FactSource& source, Symbol className) { receivers_.emplace(source, className); }
  std::vector<std::string> lines() const;

  bool hasRange = false;  ///< One of them is the range of a value.

 private:
  struct Breach {
    std::int64_t seen;
    std::int64_t limit;
    std::uint64_t excess;
  };

  std::map<std::tuple<Symbol, std::uint32_t, std::string_view>, Breach> breaches_;
  std::set<std::pair<FactSource, Symbol>> receivers_;
};

/// The facts of one method, arranged for checking.
struct CheckedMethod {
  struct Read {
    StatedRange range;
    bool isLong;
  };

  struct Wait {
    InstructionIndex header;
    std::int64_t cycles;
    FactSource source;
  };

  static bool hasFacts(const Program& program, const Method& method);
  CheckedMethod(const Program& program, const Method& checked, std::span<const EntryBound> bounds,
                const Clocks& clocks);

  const Method& method;
  const MemberFacts& members;
  Cfg cfg;
  LoopTree loops;
  std::vector<FlowBound> counters;
  std::vector<Wait> waits;
  std::multimap<InstructionIndex, Read> reads;
  std::vector<bool> mayCount;  ///< By instruction: whether a counter can change there.
};

/// Checks the facts of one call.
class FrameChecker {
 public:
  /// At the start of the call, which is number `activations` of its method on the stack.
  FrameChecker(const CheckedMethod& checked, const MachineState& machine, std::int64_t activations,
               BrokenFacts& broken);

  void executing(const MachineState& machine, InstructionIndex index);

 private:
  /// When the loop was entered, and when its last two rounds started.
  struct Rounds {
    std::uint64_t entry = 0;
    std::uint64_t previous = 0;
    std::uint64_t current = 0;
  };

  void count(std::size_t counter, InstructionIndex index);
  void checkReceiver(const MachineState& machine, const ReceiverFact& fact);
  void time(std::size_t wait, InstructionIndex index, std::uint64_t now);
  /// Whether the step from the previous instruction enters, or else repeats, the loop at `header`.
  bool enters(InstructionIndex header, InstructionIndex index) const;
  bool repeats(InstructionIndex header, InstructionIndex index) const;
  void check(const StatedRange& range, std::optional<std::int64_t> value);

  const CheckedMethod* checked_;
  BrokenFacts* broken_;
  std::vector<std::int64_t> limits_;
  std::vector<std::int64_t> counts_;
  std::vector<Rounds> rounds_;  ///< By wait.
  InstructionIndex previous_ = noInstruction;
};

}  // namespace jopt
