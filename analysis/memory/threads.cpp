#include "analysis/memory/threads.h"

#include <algorithm>
#include <functional>
#include <unordered_set>

#include "analysis/cfg.h"
#include "analysis/graph/loops.h"
#include "analysis/reach/reachability.h"

namespace jopt {
namespace {

class ThreadFinder {
 public:
  explicit ThreadFinder(const CallGraph& calls) : calls_(calls), program_(calls.program()) {
    for (const Root& root : calls.semantics().roots(program_)) {
      if (root.concurrent) addBodiesOf(*root.method);
    }
  }

  std::vector<Thread> find() const {
    std::vector<Thread> threads(1);
    std::unordered_set<const Method*> inThreads;
    for (const Method* body : bodies_) {
      threads.push_back({.methods = closure({body}), .runsBesideItself = isStartedTwice(*body)});
      inThreads.insert(threads.back().methods.begin(), threads.back().methods.end());
    }
    // An entry that a thread calls runs there. Whatever else is called from outside counts as the main
    // program.
    std::vector<const Method*> mainRoots;
    for (const Method* method : calls_.methods()) {
      if (!calls_.isUsedFromOutside(*method) || method->isClassInitialiser() || isBody(*method)) continue;
      const bool isEntry = std::ranges::count(calls_.usage().entries, method->ref()) != 0;
      if (!isEntry || !inThreads.contains(method)) mainRoots.push_back(method);
    }
    threads.front().methods = closure(std::move(mainRoots));
    return threads;
  }

 private:
  bool isBody(const Method& method) const { return std::ranges::count(bodies_, &method) != 0; }
  bool isInRuntime(const Method& method) const { return calls_.semantics().isRuntimeClass(method.owner); }

  void addBodiesOf(const Method& root) {
    const auto add = [&](const Method* body) {
      if (body && body->code && calls_.isReachable(*body) && !isBody(*body)) bodies_.push_back(body);
    };
    if (root.isStatic()) return add(&root);
    for (const Class* type : calls_.reachability().usedClasses()) {
      // A missing superclass may be that of threads.
      if (calls_.reachability().hasInstances(type->name) &&
          (program_.isSubtype(type->name, root.owner) || !program_.hasWholeHierarchy(type->name))) {
        const Method* body = program_.selectMethod(*type, root);
        if (calls_.isInstantiated(type->name) || !calls_.usage().isClosed()) add(body);
      }
    }
  }

  /// Where the runtime calls the body of a thread, it starts that thread.
  std::vector<const Method*> closure(std::vector<const Method*> methods) const {
    std::unordered_set<const Method*> seen(methods.begin(), methods.end());
    for (std::size_t next = 0; next < methods.size();) {
      const Method& caller = *methods[next++];
      for (const Method* callee : calls_.callees(caller)) {
        if (isBody(*callee) && isInRuntime(caller)) continue;
        if (seen.insert(callee).second) methods.push_back(callee);
      }
    }
    return methods;
  }

  /// A thread of the runtime may hand over to a body, so that one object can serve several threads.
  bool isStartedTwice(const Method& body) const {
    return hasSeveralInstances(body) || std::ranges::any_of(calls_.callers(body), [&](const Method* caller) {
             return isBody(*caller) && isInRuntime(*caller) && hasSeveralInstances(*caller);
           });
  }

  bool hasSeveralInstances(const Method& body) const {
    if (body.isStatic()) return false;
    const auto makesInstance = [&](const Method&, const Instruction& instruction) {
      const Class* type =
          instruction.opcode == Opcode::new_ ? program_.findClass(instruction.className()) : nullptr;
      return type && program_.selectMethod(*type, body) == &body;
    };
    const auto isOpenConstructor = [&](const Method& method) {
      return method.isConstructor() && calls_.isUsedFromOutside(method);
    };
    return std::ranges::any_of(program_.findClass(body.owner)->methods, isOpenConstructor) ||
           !happensAtMostOnce(calls_.methods(), makesInstance);
  }

  bool runsAtMostOnce(const Method& method) const {
    if (method.isClassInitialiser()) return true;
    const bool isMain = method.name == "main" && method.owner == calls_.usage().mainClass;
    if (isMain) return calls_.callers(method).empty();
    if (calls_.isUsedFromOutside(method) || calls_.isRecursive(method)) return false;
    return happensAtMostOnce(
        calls_.callers(method), [&](const Method& caller, const Instruction& instruction) {
          return isInvoke(instruction.opcode) &&
                 std::ranges::count(calls_.targets(caller.owner, instruction).methods, &method) != 0;
        });
  }

  /// Whether the instructions of these methods that `matches` picks run at most once in all.
  bool happensAtMostOnce(std::span<const Method* const> methods,
                         const std::function<bool(const Method&, const Instruction&)>& matches) const {
    const Method* holder = nullptr;
    InstructionIndex place = noInstruction;
    for (const Method* method : methods) {
      const std::vector<Instruction>& instructions = method->code->instructions;
      for (InstructionIndex at = 0; at < instructions.size(); ++at) {
        if (!matches(*method, instructions[at])) continue;
        if (holder) return false;
        holder = method;
        place = at;
      }
    }
    if (!holder) return true;
    const Cfg cfg(*holder->code);
    return LoopTree(cfg.graph()).loopOf(cfg.blockOf(place)) == noLoop && runsAtMostOnce(*holder);
  }

  const CallGraph& calls_;
  const Program& program_;
  std::vector<const Method*> bodies_;  ///< The methods that threads and handlers start in.
};

}  // namespace

std::vector<Thread> findThreads(const CallGraph& calls) {
  return ThreadFinder(calls).find();
}

}  // namespace jopt
