#pragma once

#include <unordered_map>

#include "optimizer/candidates/candidate.h"
#include "optimizer/steering/method_price.h"

namespace jopt {

/// One state of a method. It is never changed, so going back is putting an earlier one in its place.
struct Version {
  /// What it does, cleaned up; null if the method keeps its code. `code` may be older, where that is no
  /// worse.
  std::shared_ptr<const ssa::Function> function;
  std::shared_ptr<const Code> code;
  MethodPrice price;
};

/// The reachable methods with code, each in its current version, and the books on their size. A method counts
/// while an instruction of a method that counts can call it.
class MethodTable : public Bodies {
 public:
  /// `versions` goes by MethodId, and is null for methods without code.
  MethodTable(Program& program, const Context& context, std::vector<std::shared_ptr<const Version>> versions);

  std::size_t size() const { return versions_.size(); }
  const Method& method(MethodId id) const { return *context_.calls.methods()[id]; }
  /// Nothing for a method without code.
  std::optional<MethodId> idOf(const Method& method) const;
  const std::shared_ptr<const Version>& version(MethodId id) const { return versions_[id]; }
  bool isLive(MethodId id) const { return versions_[id] && (isRoot_[id] || references_[id] > 0); }
  std::int64_t bytes() const { return bytes_; }

  /// Also gives the program's method that code.
  void replace(MethodId id, std::shared_ptr<const Version> version);
  /// What replacing would add to the size, with the callees that it would make dead.
  std::int64_t growthWith(MethodId id, const std::shared_ptr<const Version>& version);

  template <class Visitor>
  void forEachTarget(const PricedCall& call, Visitor&& visit) const {
    for (const Method* target : call.targets->methods) {
      if (const std::optional<MethodId> id = idOf(*target)) visit(*id);
    }
  }

  /// The methods that `roots` reach in their current versions, callers first but for recursion.
  std::vector<MethodId> callersFirst(std::span<const MethodId> roots) const;
  std::vector<MethodId> roots() const;

  const ssa::Function* functionOf(const Method& method) const override;
  unsigned sizeOf(const Method& method) const override;
  bool diesWithOneCall(const Method& method) const override;

 private:
  /// Counts a version's bytes and calls, or with a `sign` of -1 takes them back.
  void book(MethodId id, const Version& version, int sign);

  Program& program_;
  const Context& context_;
  std::vector<std::shared_ptr<const Version>> versions_;
  std::unordered_map<const Method*, MethodId> ids_;
  std::vector<int> references_;
  std::vector<bool> isRoot_;
  std::vector<bool> isWritten_;
  std::int64_t bytes_ = 0;
};

}  // namespace jopt
