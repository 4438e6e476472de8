#include "report/observed_calls.h"

#include <algorithm>
#include <set>

#include "targets/link_model.h"

namespace jopt {
namespace {

class StackMerger {
 public:
  StackMerger(const Profile& profile, const Program& program, const Target& target)
      : profile_(profile),
        program_(program),
        target_(target),
        links_(program, target),
        callees_(profile.stacks.size()) {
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
        node.self += add(stack, node);
      } else {
        pending.insert(pending.end(), callees_[stack].begin(), callees_[stack].end());
      }
    }
    addUp(node);
    return node;
  }

 private:
  /// Returns the cycles of the stack that are its caller's.
  CycleSplit add(std::uint32_t index, PathNode& node) const {
    const StackProfile& stack = profile_.stacks[index];
    std::uint64_t rest = stack.cycles - stack.missCycles;
    const auto take = [&](std::uint64_t price) {
      const std::uint64_t cycles = std::min(rest, stack.calls * price);
      rest -= cycles;
      return cycles;
    };
    const CycleSplit ofCaller{.calls = take(invokePriceOf(stack)),
                              .cacheMisses = std::min(stack.reloadCycles, stack.missCycles)};
    const std::uint64_t returns = take(returnPriceOf(stack));
    node.calls += stack.calls;
    node.self += {rest, returns, stack.missCycles - ofCaller.cacheMisses};
    node.selfAllocatedWords += stack.allocatedWords;
    for (const std::uint32_t callee : callees_[index])
      node.self += add(callee, childFor(profile_.stacks[callee], node));
    return ofCaller;
  }

  static void addUp(PathNode& node) {
    node.total = node.self;
    node.totalAllocatedWords = node.selfAllocatedWords;
    for (PathNode& child : node.children) {
      addUp(child);
      node.total += child.total;
      node.totalAllocatedWords += child.totalAllocatedWords;
    }
  }

  /// Null if there is no call site, or if the caller has changed since the run.
  const Instruction* siteOf(const StackProfile& call) const {
    if (call.caller == StackProfile::noCaller) return nullptr;
    const Method* caller = program_.resolveMethod(profile_.stacks[call.caller].method);
    if (!caller || !caller->code || call.callSite >= caller->code->instructions.size() ||
        !profile_.find(*caller))
      return nullptr;
    return &caller->code->instructions[call.callSite];
  }

  std::uint64_t priceOf(const MemberRef& holder, const Instruction& instruction) const {
    return target_.cycles(links_.opcodeOf(holder.owner, instruction)).value_or(0);
  }

  std::uint64_t invokePriceOf(const StackProfile& call) const {
    const Instruction* site = siteOf(call);
    return site ? priceOf(profile_.stacks[call.caller].method, *site) : 0;
  }

  std::uint64_t returnPriceOf(const StackProfile& call) const {
    const Method* method = program_.resolveMethod(call.method);
    if (!method || !method->code) return 0;
    const auto exit = std::ranges::find_if(method->code->instructions, isReturn, &Instruction::opcode);
    return exit == method->code->instructions.end() ? 0 : priceOf(call.method, *exit);
  }

  PathNode& childFor(const StackProfile& call, PathNode& caller) const {
    const auto key = std::pair(call.callSite, call.method);
    const auto keyOf = [](const PathNode& child) { return std::pair(child.site, child.method); };
    const auto place = std::ranges::lower_bound(caller.children, key, {}, keyOf);
    if (place != caller.children.end() && keyOf(*place) == key) return *place;
    const Instruction* site = siteOf(call);
    return *caller.children.insert(
        place, {.method = call.method, .site = call.callSite, .origin = site ? site->origin : Origin()});
  }

  const Profile& profile_;
  const Program& program_;
  const Target& target_;
  const LinkModel links_;
  std::vector<std::uint32_t> roots_;
  std::vector<std::vector<std::uint32_t>> callees_;
};

}  // namespace

PathNode observedCalls(const Profile& profile, const Program& program, const Target& target,
                       const MemberRef& method) {
  return StackMerger(profile, program, target).callsOf(method);
}

std::vector<PathNode> observedRoots(const Profile& profile, const Program& program, const Target& target) {
  std::set<MemberRef> methods;
  for (const StackProfile& stack : profile.stacks) {
    if (stack.caller == StackProfile::noCaller) methods.insert(stack.method);
  }
  const StackMerger merger(profile, program, target);
  std::vector<PathNode> roots;
  roots.reserve(methods.size());
  for (const MemberRef& method : methods) roots.push_back(merger.callsOf(method));
  std::ranges::stable_sort(roots, std::greater(), [](const PathNode& root) { return root.total.sum(); });
  return roots;
}

}  // namespace jopt
