#pragma once

#include <map>

#include "optimizer/context/context.h"
#include "optimizer/queue/options.h"
#include "optimizer/queue/result.h"

namespace jopt {

constexpr std::string_view arithmeticKind = "arithmetic";

/// Puts calls of jopt's own routines in the place of software bytecodes. A routine takes over in the whole
/// program at once, so that the runtime's code for that bytecode dies:
///
///     return a * b;    becomes    return FloatArithmetic.multiply(a, b);
class OwnArithmetic {
 public:
  /// A division waits until the queue has run once, which may find its divisor constant.
  enum class Scope { WithoutDivisions, All };

  /// `bounds` tell what is worth most. Without them, each bytecode in reachable code counts the same.
  OwnArithmetic(Program& program, const Context& context, const OptimizerOptions& options,
                std::span<const EntryBound> bounds, Scope scope);

  /// What all the routines that some entry could use would add.
  std::uint64_t bytesWanted() const;
  /// Takes routines by their gain for each byte, as far as `room` goes. Returns whether it took any; the
  /// analyses are then stale.
  bool take(std::int64_t room, std::vector<Decision>& decisions);
  /// The methods that were added stay, until they are found unreachable.
  void undo();

 private:
  struct Use {
    double gain = 0;
    std::int64_t bytesAtCalls = 0;
    const Method* first = nullptr;
    Origin origin;
  };

  void survey(const Method& method, std::span<const EntryBound> bounds, Scope scope);
  std::int64_t bytesOf(const MemberRef& routine) const;
  std::shared_ptr<const Code> withCalls(const Method& method, const std::set<MemberRef>& routines) const;

  Program& program_;
  const Context& context_;
  const OptimizerOptions& options_;
  std::map<MemberRef, Use> uses_;                                             ///< By routine.
  std::vector<std::pair<const Method*, std::shared_ptr<const Code>>> users_;  ///< With their code as it was.
};

/// A quick test, before the analyses are made.
bool mayUseOwnArithmetic(const Program& program, const Target& target, const OptimizerOptions& options);

}  // namespace jopt
