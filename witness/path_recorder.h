#pragma once

#include <unordered_map>

#include "symbolic/terms/terms.h"
#include "witness/genes.h"

namespace jopt {

/// A branch whose way depends on the inputs, or one case of such a switch.
struct InputTurn {
  symbolic::Term held;  ///< What was so.
  const Instruction* site;
  InstructionIndex otherTarget;
  const Method* method;
  std::int64_t constant;  ///< That it compares with, or zero.
};

/// Follows a run with terms over its inputs, as concolic testing does. What it cannot follow keeps its
/// number.
class PathRecorder : public Observer {
 public:
  /// The next call is the one at this position.
  void noteCall(std::uint32_t position, const CallInputs& call, const Domains& domains);
  /// The running instruction reads this.
  void noteRead(Gene gene, const Domain& domain);

  void entered(const MachineState& machine, const ActiveCall& call) override;
  void left(const MachineState& machine, const ActiveCall& call, const Departure& how) override;
  void executing(const MachineState& machine, const Method& method, InstructionIndex index) override;

  symbolic::Terms terms;
  std::vector<InputTurn> turns;
  struct Unknown {
    Gene gene;
    Domain domain;
    symbolic::Term term;
  };
  std::vector<Unknown> unknowns;  ///< By tag.

 private:
  using Term = symbolic::Term;
  /// A constant stands for whatever the machine has there. A long is in the lower of its words.
  using Words = std::vector<Term>;

  struct Frame {
    const Method* method;  ///< Null for one that is not followed.
    Words locals;
    Words stack;
  };

  Term unknownFor(Gene gene, const Domain& domain);
  void step(const MachineState& machine, InstructionIndex index, const Words& taken, Words& given);
  void branch(const MachineState& machine, InstructionIndex index, Term a, Term b);
  void access(const MachineState& machine, const Instruction& instruction, const Words& taken, Words& given);

  std::vector<Frame> frames_;
  std::optional<ContextId> context_;
  Words passed_;  ///< To a callee, or back from it.
  std::vector<std::pair<bool, Words>>
      fed_;  ///< For each argument of the next call: whether it is an array, and its terms.
  /// By object, or zero for a static, and by the field's name or the index.
  std::map<std::tuple<Word, Symbol, Word>, Term> memory_;
  std::unordered_map<const Method*, std::vector<unsigned>> depths_;
};

}  // namespace jopt
