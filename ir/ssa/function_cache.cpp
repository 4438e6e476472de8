#include "ir/ssa/function_cache.h"

#include "ir/ssa/builder.h"

namespace jopt::ssa {

std::shared_ptr<const BuiltFunction> FunctionCache::of(const Method& method) {
  if (!method.code) return nullptr;
  {
    const std::scoped_lock lock(mutex_);
    const auto known = entries_.find(&method);
    if (known != entries_.end() && known->second.code == method.code) return known->second.built;
  }
  Entry entry{method.code};
  if (std::optional<Function> function = build(method, *method.code)) {
    function->nodes.shrink_to_fit();
    entry.built = std::make_shared<const BuiltFunction>(std::move(*function));
  }
  const std::scoped_lock lock(mutex_);
  return (entries_[&method] = std::move(entry)).built;
}

void FunctionCache::forget(const Method& method) {
  Entry dropped;
  const std::scoped_lock lock(mutex_);
  dropped = std::move(entries_[&method]);
}

}  // namespace jopt::ssa
