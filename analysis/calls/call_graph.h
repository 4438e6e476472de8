#pragma once

#include <memory>
#include <span>
#include <vector>

#include "analysis/reach/call_targets.h"
#include "analysis/semantics.h"
#include "analysis/usage.h"
#include "ir/ssa/function_cache.h"

namespace jopt {

class Reachability;

/// What can run, found from the roots and the classes that are instantiated. Software bytecodes count as
/// calls. Queries go by what an instruction names and not by its place, so they also serve code that was
/// rewritten since. Const members may be called from several threads.
class CallGraph {
 public:
  /// `program` and `semantics` must outlive it.
  CallGraph(const Program& program, const Semantics& semantics, const Usage& usage,
            std::shared_ptr<ssa::FunctionCache> functions = {});
  CallGraph(CallGraph&&) noexcept;
  CallGraph& operator=(CallGraph&&) noexcept;
  ~CallGraph();

  const Program& program() const;
  const Semantics& semantics() const;
  const Usage& usage() const;
  const Reachability& reachability() const;
  /// The SSA forms for all analyses that rest on this graph.
  const std::shared_ptr<ssa::FunctionCache>& functions() const;

  /// The reachable methods whose code was followed, in a fixed order, callees first but for recursion. On
  /// a JDK, that leaves out the libraries.
  const std::vector<const Method*>& methods() const;
  /// The same, in groups that call each other.
  const std::vector<std::vector<const Method*>>& components() const;
  bool isReachable(const Method& method) const;
  bool isInstantiated(Symbol className) const;
  /// Whether it is used other than by an instruction that names it: a root, an entry, kept, reached by
  /// reflection, or part of a library whose code is not followed.
  bool isUsedFromOutside(const Member& member) const;
  bool isRecursive(const Method& method) const;

  /// What an invoke or a software bytecode in class `caller` can run. Empty for intrinsics and other
  /// instructions.
  const CallTargets& targets(Symbol caller, const Instruction& instruction) const;
  /// The same for an invoke, without making the instruction.
  const CallTargets& targets(Symbol caller, Opcode invoke, const MemberRef& method) const;
  /// Both hold only members of methods().
  std::span<const Method* const> callees(const Method& method) const;
  std::span<const Method* const> callers(const Method& method) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Whether it is `Object.<init>`, which does nothing even where it has no code.
bool isObjectConstructor(const Method& method);

}  // namespace jopt
