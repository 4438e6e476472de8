#include "report/observed_calls.h"

#include <algorithm>
#include <set>

namespace jopt {
namespace {

class StackMerger {
 public:
  StackMerger(const Profile& profile, const Program& program)
      : profile_(profile), program_(program), callees_(profile.stacks.size()) {
    for (std::uint32_t stack = 0; stack < profile.stacks.size(); ++stack) {
      const std::uint32_t caller = profile.stacks[stack].caller;
      (caller == StackProfile::noCaller ? roots_ : callees_[caller]).push_back(stack);
    }
  }

  PathNode callsOf(const MemberRef& method) const {
    PathNode node{.method = method};
    for (std::vector<std::uint32_t> pending = roots_; !pending.empty();) {
      const std::uint32_t stack = pending.back();
      pending.pop_back();
      if (profile_.stacks[stack].method == method) {
        add(stack, node);
      } else {
        pending.insert(pending.end(), callees_[stack].begin(), callees_[stack].end());
      }
    }
    return node;
  }

 private:
  void add(std::uint32_t index, PathNode& node) const {
    const StackProfile& stack = profile_.stacks[index];
    node.calls += stack.calls;
    node.self += {.execution = stack.cycles - stack.missCycles, .cacheMisses = stack.missCycles};
    node.selfAllocatedWords += stack.allocatedWords;
    for (const std::uint32_t callee : callees_[index]) add(callee, childFor(profile_.stacks[callee], node));

    node.total = node.self;
    node.totalAllocatedWords = node.selfAllocatedWords;
    for (const PathNode& child : node.children) {
      node.total += child.total;
      node.totalAllocatedWords += child.totalAllocatedWords;
    }
  }

  PathNode& childFor(const StackProfile& call, PathNode& caller) const {
    const auto key = std::pair(call.callSite, call.method);
    const auto keyOf = [](const PathNode& child) { return std::pair(child.site, child.method); };
    const auto place = std::ranges::lower_bound(caller.children, key, {}, keyOf);
    if (place != caller.children.end() && keyOf(*place) == key) return *place;
    return *caller.children.insert(
        place,
        {.method = call.method, .site = call.callSite, .origin = originOf(caller.method, call.callSite)});
  }

  Origin originOf(const MemberRef& caller, InstructionIndex site) const {
    const Method* method = program_.resolveMethod(caller);
    if (!method || !method->code || site >= method->code->instructions.size() || !profile_.find(*method))
      return {};
    return method->code->instructions[site].origin;
  }

  const Profile& profile_;
  const Program& program_;
  std::vector<std::uint32_t> roots_;
  std::vector<std::vector<std::uint32_t>> callees_;
};

}  // namespace

PathNode observedCalls(const Profile& profile, const Program& program, const MemberRef& method) {
  return StackMerger(profile, program).callsOf(method);
}

std::vector<PathNode> observedRoots(const Profile& profile, const Program& program) {
  std::set<MemberRef> methods;
  for (const StackProfile& stack : profile.stacks) {
    if (stack.caller == StackProfile::noCaller) methods.insert(stack.method);
  }
  const StackMerger merger(profile, program);
  std::vector<PathNode> roots;
  roots.reserve(methods.size());
  for (const MemberRef& method : methods) roots.push_back(merger.callsOf(method));
  std::ranges::stable_sort(roots, std::greater(), [](const PathNode& root) { return root.total.sum(); });
  return roots;
}

}  // namespace jopt
