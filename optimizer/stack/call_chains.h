#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "optimizer/stack/fatal_paths.h"
#include "optimizer/stack/input_depths.h"
#include "optimizer/stack/stack_roots.h"

namespace jopt {

/// Upper bounds on all chains of calls that the program can have on the stack, with the interrupts and faults
/// on top of them. Frames and calls are only ever added or raised, so the bounds hold for any mix of the code
/// that has been added. A recursion has no bound, since behaviour never rests on a flow fact.
class CallChains {
 public:
  /// `unseenWords` stands in for the depth of code that cannot be seen.
  CallChains(const Context& context, InputDepths& inputs, StackDepth unseenWords);

  /// The most that a method and its callees take, or with null that code which cannot be seen does.
  StackDepth below(const Method* method);
  /// The most that all else on the stack takes while the method runs: its callers, and what interrupts it.
  StackDepth around(const Method& method);

  /// From now on the method may also have this frame.
  void add(const Method& method, const FrameUse& frame);
  void undoLastAdd();

 private:
  /// A method, and whether the collector is running under it. The call graph has the collector allocate as it
  /// prints, but it never starts again within itself.
  using Activation = Vertex;

  struct Node {
    const Method* method;
    StackDepth words = 0;
    std::map<Vertex, unsigned> bases;  ///< By callee.
    bool allocates = false;            ///< It is the handler of an allocation.
    bool collects = false;             ///< An allocation calls it when it finds no room.
    bool operator==(const Node&) const = default;
  };

  Vertex nodeOf(const Method& method);
  Activation firstOf(const Method& method) const;
  void raise(Vertex id, const FrameUse& frame);
  void forEachCall(Activation caller, const auto& visit) const;
  void solve();
  StackDepth belowByCallees(Activation caller) const;
  /// Brings a solution up to date after one node was raised. False if its calls no longer fit the ranks.
  bool propagateFrom(Vertex raised);
  /// Returns the roots around which there is more than before.
  std::vector<Activation> placeRoots();
  bool raiseAround(Activation activation, StackDepth words);

  const Context& context_;
  InputDepths& inputs_;
  const StackDepth unseenWords_;
  const StackRoots roots_;
  const FatalPaths fatalPaths_;
  std::vector<Node> nodes_;
  std::unordered_map<const Method*, Vertex> vertices_;
  std::optional<Node> beforeLastAdd_;

  bool isSolved_ = false;
  Digraph graph_;                     ///< Of activations.
  std::vector<std::uint32_t> ranks_;  ///< Callees rank below their callers, or with them in a recursion.
  std::vector<bool> isRecursive_;
  std::vector<bool> isRoot_;
  std::vector<StackDepth> below_;                  ///< By activation.
  std::vector<std::optional<StackDepth>> around_;  ///< By activation, if it is reached.
};

}  // namespace jopt
