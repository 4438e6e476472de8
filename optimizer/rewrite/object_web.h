#pragma once

#include <set>

#include "optimizer/context/context.h"

namespace jopt::ssa {

/// A new object with the phis that it flows into, and the other objects that flow into those. If nothing but
/// their fields is used, those can take their place.
class ObjectWeb {
 public:
  ObjectWeb(const Function& function, const ControlFlow& flow, const Context& context, Value allocation);

  /// Why the objects must stay, whatever is inlined. Empty if nothing shows that yet.
  const std::string& refusal() const { return refusal_; }
  /// The block and position of each call that gets one of them.
  const std::vector<std::pair<BlockId, std::size_t>>& calls() const { return calls_; }
  /// The allocations, the phis and their casts.
  const std::set<Value>& members() const { return members_; }

  /// For the function that it was made from, which must have neither a refusal nor calls.
  void replaceByFields(Function& function) const;

 private:
  void grow();
  void checkUse(BlockId block, std::size_t position);
  void checkExit(const Exit& exit);
  void checkStore(BlockId block, Value object);
  bool isOfClass(Symbol className) const;

  const Function& function_;
  const ControlFlow& flow_;
  const Context& context_;
  const Symbol className_;
  std::set<Value> members_;
  std::vector<BlockId> homes_;  ///< By value.
  std::vector<const Field*> fields_;
  std::vector<std::pair<BlockId, std::size_t>> calls_;
  std::string refusal_;
};

}  // namespace jopt::ssa
