#include "analysis/calls/threads.h"

#include <algorithm>
#include <functional>
#include <unordered_set>

#include "analysis/calls/hand_overs.h"
#include "analysis/reach/reachability.h"
#include "classfile/model/descriptor.h"
#include "ir/graph/cfg.h"
#include "ir/graph/loops.h"

namespace jopt {
namespace {

class ThreadFinder {
 public:
  explicit ThreadFinder(const CallGraph& calls)
      : calls_(calls),
        reach_(calls.reachability()),
        program_(calls.program()),
        handOvers_(findHandOvers(calls)) {
    for (const Root& root : calls.semantics().roots(program_)) {
      if (root.concurrent) addBodiesOf(*root.method);
    }
    for (const Method* method : calls.methods()) {
      if (isCalledByJdk(*method)) jdkCallbacks_.push_back(method);
    }
  }

  std::vector<Thread> find() const {
    std::vector<Thread> threads{{Thread::Kind::Main}};
    for (const Method* body : bodies_) {
      std::vector<const Method*> methods = closure({body});
      const Thread::Kind kind =
          mayHandleInterrupt(*body, methods) ? Thread::Kind::Interrupt : Thread::Kind::Started;
      threads.push_back({kind, body, std::move(methods), isStartedTwice(*body)});
    }

    std::vector<const Method*> ofMain;
    std::vector<const Method*> ofAnyone;
    std::vector<const Method*> ofNobody;
    const bool startsAtBoot = mayStartThreadAtBoot();
    for (const Method* method : calls_.methods()) {
      if (!calls_.isUsedFromOutside(*method)) continue;
      if (method->isClassInitialiser()) {
        if (startsAtBoot) ofMain.push_back(method);
      } else if (isCalledByAnyone(*method)) {
        (calls_.usage().isSingleThreaded ? ofMain : ofAnyone).push_back(method);
      } else if (!isBody(*method)) {
        (isEntry(*method) && method->name != "main" ? ofNobody : ofMain).push_back(method);
      }
    }
    threads.front().methods = closure(ofMain);
    // An entry runs in the threads that call it. If none does, then something does that cannot be seen.
    std::erase_if(ofNobody, [&](const Method* entry) {
      return std::ranges::any_of(
          threads, [&](const Thread& thread) { return std::ranges::count(thread.methods, entry) != 0; });
    });
    if (calls_.usage().isSingleThreaded) {
      ofMain.insert(ofMain.end(), ofNobody.begin(), ofNobody.end());
      threads.front().methods = closure(std::move(ofMain));
      return threads;
    }
    for (const Method* entry : ofNobody) threads.push_back({Thread::Kind::Uncalled, entry, closure({entry})});
    if (reach_.isOpen() || !calls_.usage().keepPatterns.empty() || !ofAnyone.empty())
      threads.push_back({Thread::Kind::Unseen, nullptr, closure(std::move(ofAnyone)), true});
    return threads;
  }

 private:
  bool isEntry(const Method& method) const {
    return std::ranges::count(calls_.usage().entries, method.ref()) != 0;
  }
  bool isBody(const Method& method) const { return std::ranges::count(bodies_, &method) != 0; }
  bool isInRuntime(const Method& method) const { return calls_.semantics().isRuntimeClass(method.owner); }

  bool isCalledByJdk(const Method& method) const {
    return reach_.outsideUserOf(method) == OutsideUser::Jdk && !isBody(method);
  }

  /// The JDK calls the methods of `Object` while it is called, but may run any other callback in a thread.
  bool isCalledByAnyone(const Method& method) const {
    if (!isCalledByJdk(method)) return reach_.outsideUserOf(method) == OutsideUser::Anyone;
    return reach_.isOpen() || !program_.resolveMethod({objectClassName(), method.name, method.descriptor});
  }

  bool callsJdk(const Method& caller) const {
    return std::ranges::any_of(caller.code->instructions, [&](const Instruction& instruction) {
      const CallTargets& targets = calls_.targets(caller.owner, instruction);
      return !targets.complete || std::ranges::any_of(targets.methods, [&](const Method* target) {
        return !isObjectConstructor(*target) && reach_.isOpaque(*program_.findClass(target->owner));
      });
    });
  }

  void addBodiesOf(const Method& root) {
    const auto add = [&](const Method* body) {
      if (!body || !body->code || !calls_.isReachable(*body)) return;
      if (!isBody(*body)) bodies_.push_back(body);
      if (!program_.findClass(root.owner)->isInterface()) startsItself_.insert(body);
    };
    if (root.isStatic()) return add(&root);
    for (const Class* type : reach_.usedClasses()) {
      // A missing superclass may be that of threads.
      if (reach_.hasInstances(type->name) &&
          (program_.isSubtype(type->name, root.owner) || !program_.hasWholeHierarchy(type->name))) {
        const Method* body = program_.selectMethod(*type, root);
        if (calls_.isInstantiated(type->name) || reach_.isOpen()) add(body);
      }
    }
  }

  /// Where the runtime calls the body of a thread, it starts that thread.
  std::vector<const Method*> closure(std::vector<const Method*> methods) const {
    std::unordered_set<const Method*> seen(methods.begin(), methods.end());
    const auto add = [&](const Method* method) {
      if (seen.insert(method).second) methods.push_back(method);
    };
    for (std::size_t next = 0; next < methods.size();) {
      const Method& caller = *methods[next++];
      for (const Method* callee : calls_.callees(caller)) {
        if (isBody(*callee) && isInRuntime(caller)) continue;
        add(callee);
      }
      if (!jdkCallbacks_.empty() && callsJdk(caller)) std::ranges::for_each(jdkCallbacks_, add);
    }
    return methods;
  }

  bool startsThread(const Method& method) const {
    return isInRuntime(method) &&
           std::ranges::any_of(calls_.callees(method), [&](const Method* callee) { return isBody(*callee); });
  }

  bool mayStartThreadAtBoot() const {
    std::vector<const Method*> initialisers;
    for (const Method* method : calls_.methods()) {
      if (method->isClassInitialiser() && !isInRuntime(*method)) initialisers.push_back(method);
    }
    return std::ranges::any_of(closure(std::move(initialisers)), [&](const Method* method) {
      return startsThread(*method) || std::ranges::count(handOvers_, method, &HandOver::method) != 0;
    });
  }

  /// The runtime's own bodies are its scheduler and its default handler, but for those that start threads.
  bool mayHandleInterrupt(const Method& body, const std::vector<const Method*>& methods) const {
    if (body.isStatic()) return true;
    if (isInRuntime(body))
      return std::ranges::none_of(methods, [&](const Method* method) { return startsThread(*method); });
    return std::ranges::any_of(handOvers_, [&](const HandOver& handOver) {
      return handOver.mayBeToInterrupt && handOver.mayStart(calls_, body);
    });
  }

  /// One object is enough if it is given to several cores, interrupts or threads. A thread of the runtime may
  /// also hand over to a body.
  bool isStartedTwice(const Method& body) const {
    return hasSeveralInstances(body) || isHandedOverTwice(body) ||
           std::ranges::any_of(calls_.callers(body), [&](const Method* caller) {
             return isBody(*caller) && isInRuntime(*caller) && hasSeveralInstances(*caller);
           });
  }

  bool isHandedOverTwice(const Method& body) const {
    std::vector<const HandOver*> starts;
    for (const HandOver& handOver : handOvers_) {
      if (handOver.mayStart(calls_, body)) starts.push_back(&handOver);
    }
    if (starts.empty()) return false;
    if (starts.size() > 1 || startsItself_.contains(&body)) return true;
    return !happensAtMostOnce(std::span(&starts[0]->method, 1),
                              [&](const Method&, const Instruction& instruction) {
                                return &instruction == starts[0]->instruction;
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
  const Reachability& reach_;
  const Program& program_;
  const std::vector<HandOver> handOvers_;
  std::vector<const Method*> bodies_;  ///< The methods that threads and handlers start in.
  std::unordered_set<const Method*>
      startsItself_;  ///< Those of a class of threads, whose constructor hands the object over.
  std::vector<const Method*> jdkCallbacks_;
};

}  // namespace

std::vector<Thread> findThreads(const CallGraph& calls) {
  return ThreadFinder(calls).find();
}

}  // namespace jopt
