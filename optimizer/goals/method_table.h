#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "optimizer/candidates/candidate.h"
#include "optimizer/goals/method_price.h"

namespace jopt {

/// One state of a method. It is never changed, so going back is putting an earlier one in its place.
struct Version {
  /// The cleaned-up SSA form; null if the method keeps its code. `code` is still the input's if compiling
  /// this form gave nothing better.
  std::shared_ptr<const ssa::Function> function;
  std::shared_ptr<const Code> code;
  MethodPrice price;
  bool isTuned = false;  ///< See MethodView.
  std::string whyKept;   ///< If there is no function.
};

/// The reachable methods with code, each in its current version, and the books on their size. A method counts
/// while an instruction of a method that counts can call it.
class MethodTable : public Bodies {
 public:
  /// `versions` goes by MethodId, and is null for methods without code.
  MethodTable(Program& program, const Context& context, std::vector<std::shared_ptr<const Version>> versions);

  std::size_t size() const { return versions_.size(); }
  const Method& method(MethodId id) const { return *methods_[id]; }
  /// Nothing for a method without code.
  std::optional<MethodId> idOf(const Method& method) const;
  const std::shared_ptr<const Version>& version(MethodId id) const { return versions_[id]; }
  bool isLive(MethodId id) const { return versions_[id] && (isRoot_[id] || references_[id] > 0); }
  std::int64_t bytes() const { return bytes_; }

  /// Also gives the program's method that code.
  void replace(MethodId id, std::shared_ptr<const Version> version);
  /// What replacing would add to the size, with the callees that it would make dead.
  std::int64_t growthWith(MethodId id, const std::shared_ptr<const Version>& version);

  /// Takes on a method that was just added to the program, and that nothing calls yet.
  MethodId addHelper(const Method& method, std::shared_ptr<const Version> version, const std::string& key);
  std::optional<MethodId> helperFor(const std::string& key) const;
  /// Whether it is a helper that one trial made for itself alone.
  bool isSplitOffPart(MethodId id) const { return splitOffParts_.contains(id); }
  /// Frees the body of such a part, once its trial can no longer be taken.
  void emptyPart(MethodId id);
  /// Takes the helpers that nothing calls out of the program. The table is of no use afterwards.
  void removeDeadHelpers();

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
  std::string whyKept(const Method& method) const override;
  unsigned sizeOf(const Method& method) const override;
  bool diesWithOneCall(const Method& method) const override;
  bool hasLiveHelper(const std::string& key) const override;

 private:
  /// Counts a version's bytes and calls, or with a `sign` of -1 takes them back.
  void book(MethodId id, const Version& version, int sign);

  Program& program_;
  const Context& context_;
  std::vector<const Method*> methods_;  ///< Those of the call graph, and then the helpers.
  std::map<std::string, MethodId> sharedHelpers_;
  std::set<MethodId> splitOffParts_;
  std::vector<std::shared_ptr<const Version>> versions_;
  std::unordered_map<const Method*, MethodId> ids_;
  std::vector<int> references_;
  std::vector<bool> isRoot_;
  std::vector<bool> isWritten_;
  std::int64_t bytes_ = 0;
};

}  // namespace jopt
