#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include "ir/ssa/control_flow.h"

namespace jopt::ssa {

/// A function as `build` gives it.
struct BuiltFunction {
  explicit BuiltFunction(Function built) : function(std::move(built)), flow(function) {}

  const Function function;
  const ControlFlow flow;
};

/// The SSA form of each method, which all analyses share. It is built again when the method's code has
/// changed. It may be used from several threads.
class FunctionCache {
 public:
  /// Null if the method has no code, or that has no SSA form.
  std::shared_ptr<const BuiltFunction> of(const Method& method);
  void forget(const Method& method);

 private:
  struct Entry {
    std::shared_ptr<const Code> code;  ///< Held, so that no other code can get its address.
    std::shared_ptr<const BuiltFunction> built;
  };

  std::mutex mutex_;
  std::unordered_map<const Method*, Entry> entries_;
};

}  // namespace jopt::ssa
