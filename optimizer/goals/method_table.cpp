#include "optimizer/goals/method_table.h"

#include <algorithm>

#include "optimizer/program/shrink.h"
#include "support/error.h"

namespace jopt {

MethodTable::MethodTable(Program& program, const Context& context,
                         std::vector<std::shared_ptr<const Version>> versions)
    : program_(program),
      context_(context),
      methods_(context.calls.methods()),
      versions_(std::move(versions)),
      references_(size()),
      isRoot_(size()),
      isWritten_(size()) {
  for (MethodId id = 0; id < size(); ++id) {
    if (versions_[id]) ids_.emplace(&method(id), id);
  }
  for (MethodId id = 0; id < size(); ++id) {
    if (!versions_[id]) continue;
    isWritten_[id] = program.classes().contains(method(id).owner);
    if (isWritten_[id]) bytes_ += versions_[id]->price.bytes;
    for (const PricedCall& call : versions_[id]->price.calls)
      forEachTarget(call, [&](MethodId callee) { ++references_[callee]; });
  }
  for (MethodId id = 0; id < size(); ++id) {
    isRoot_[id] = versions_[id] && (references_[id] == 0 || context.calls.isUsedFromOutside(method(id)));
  }
}

std::optional<MethodId> MethodTable::idOf(const Method& method) const {
  const auto found = ids_.find(&method);
  return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

void MethodTable::book(MethodId id, const Version& version, int sign) {
  for (std::vector<std::pair<MethodId, const Version*>> pending{{id, &version}}; !pending.empty();) {
    const auto [next, counted] = pending.back();
    pending.pop_back();
    if (isWritten_[next]) bytes_ += sign * std::int64_t{counted->price.bytes};
    for (const PricedCall& call : counted->price.calls) {
      forEachTarget(call, [&](MethodId callee) {
        const bool wasLive = isLive(callee);
        references_[callee] += sign;
        if (isLive(callee) != wasLive) pending.emplace_back(callee, versions_[callee].get());
      });
    }
  }
}

std::int64_t MethodTable::growthWith(MethodId id, const std::shared_ptr<const Version>& version) {
  const std::int64_t before = bytes_;
  const std::shared_ptr<const Version> current = versions_[id];
  replace(id, version);
  const std::int64_t growth = bytes_ - before;
  replace(id, current);
  return growth;
}

void MethodTable::replace(MethodId id, std::shared_ptr<const Version> version) {
  std::swap(versions_[id], version);
  if (isLive(id)) {
    book(id, *versions_[id], 1);
    book(id, *version, -1);
  }
  if (versions_[id]->code != version->code) program_.edit(method(id)).code = versions_[id]->code;
}

MethodId MethodTable::addHelper(const Method& method, std::shared_ptr<const Version> version,
                                const std::string& key) {
  const auto id = static_cast<MethodId>(size());
  methods_.push_back(&method);
  versions_.push_back(std::move(version));
  ids_.emplace(&method, id);
  references_.push_back(0);
  isRoot_.push_back(false);
  isWritten_.push_back(true);
  if (key.empty()) {
    splitOffParts_.insert(id);
  } else {
    sharedHelpers_.emplace(key, id);
  }
  return id;
}

std::optional<MethodId> MethodTable::helperFor(const std::string& key) const {
  const auto found = sharedHelpers_.find(key);
  return found == sharedHelpers_.end() ? std::nullopt : std::optional(found->second);
}

bool MethodTable::hasLiveHelper(const std::string& key) const {
  const std::optional<MethodId> id = helperFor(key);
  return id && isLive(*id);
}

/// The method itself stays until the end, since the analyses point to it.
void MethodTable::emptyPart(MethodId id) {
  ensure(references_[id] == 0, "only a part that nothing calls is emptied");
  replace(id, std::make_shared<const Version>(
                  Version{nullptr, codeThatNeverRuns(method(id), {}), versions_[id]->price}));
}

void MethodTable::removeDeadHelpers() {
  for (auto id = static_cast<MethodId>(context_.calls.methods().size()); id < size(); ++id) {
    if (isLive(id)) continue;
    program_.classes()[method(id).owner].methods.remove_if(
        [&](const Method& other) { return &other == methods_[id]; });
  }
}

std::vector<MethodId> MethodTable::roots() const {
  std::vector<MethodId> roots;
  for (MethodId id = 0; id < size(); ++id) {
    if (isRoot_[id]) roots.push_back(id);
  }
  return roots;
}

std::vector<MethodId> MethodTable::callersFirst(std::span<const MethodId> roots) const {
  std::vector<MethodId> order;
  std::vector<bool> seen(size());
  std::vector<std::pair<MethodId, bool>> pending;  // With whether its callees are done.
  for (const MethodId root : roots) pending.emplace_back(root, false);
  while (!pending.empty()) {
    const auto [id, done] = pending.back();
    pending.pop_back();
    if (done) order.push_back(id);
    if (seen[id]) continue;
    seen[id] = true;
    pending.emplace_back(id, true);
    for (const PricedCall& call : versions_[id]->price.calls) {
      forEachTarget(call, [&](MethodId callee) {
        if (!seen[callee]) pending.emplace_back(callee, false);
      });
    }
  }
  std::ranges::reverse(order);
  return order;
}

const ssa::Function* MethodTable::functionOf(const Method& method) const {
  const std::optional<MethodId> id = idOf(method);
  // Inlining a part that was split off would only let it be split off again.
  return id && !splitOffParts_.contains(*id) ? versions_[*id]->function.get() : nullptr;
}

std::string MethodTable::whyKept(const Method& method) const {
  const std::optional<MethodId> id = idOf(method);
  if (!id) return "it is the JDK's, which may be another when the program runs";
  return splitOffParts_.contains(*id) ? "it is cold code that was split off" : versions_[*id]->whyKept;
}

unsigned MethodTable::sizeOf(const Method& method) const {
  const std::optional<MethodId> id = idOf(method);
  return id ? versions_[*id]->price.bytes : 0;
}

bool MethodTable::diesWithOneCall(const Method& method) const {
  const std::optional<MethodId> id = idOf(method);
  return id && !isRoot_[*id] && references_[*id] == 1;
}

}  // namespace jopt
