#include "analysis/initialisation/initialiser_order.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <deque>
#include <unordered_map>
#include <unordered_set>

namespace jopt {
namespace {

/// Why one initialiser should run before another, the strongest reason first.
enum class InitialiserNeed { Superclass, Field, PossibleField, Trigger, PossibleTrigger };

struct InitialiserEdge {
  InitialiserNeed need;
  unsigned distance;  ///< In calls.
  std::size_t later;
  std::size_t earlier;
  auto operator<=>(const InitialiserEdge&) const = default;
};

class InitialiserSorter {
 public:
  InitialiserSorter(const std::vector<const Class*>& classes, const CallGraph& calls)
      : classes_(classes),
        calls_(calls),
        program_(calls.program()),
        before_(classes.size(), boost::dynamic_bitset<>(classes.size())) {
    for (std::size_t i = 0; i < classes.size(); ++i) positions_[classes[i]->name] = i;
  }

  std::vector<const Class*> sort(Diagnostics& diagnostics) && {
    for (std::size_t i = 0; i < classes_.size(); ++i) findEdgesOf(i);
    std::ranges::sort(edges_);
    for (const InitialiserEdge& edge : edges_) {
      if (!before_[edge.earlier][edge.later]) {
        require(edge.earlier, edge.later);
      } else if (edge.need == InitialiserNeed::Field) {
        warnOfCycle(edge, diagnostics);
      }
    }
    placed_.resize(classes_.size());
    for (std::size_t i = 0; i < classes_.size(); ++i) place(i);
    return std::move(order_);
  }

 private:
  /// What one method does by itself.
  struct Summary {
    std::vector<std::size_t> fieldOwners;
    std::vector<std::size_t> triggered;
    std::vector<const Method*> callees;
    std::vector<const Method*>
        possibleCallees;  ///< One of several, or a handler, which may call the collector.
  };

  void findEdgesOf(std::size_t later) {
    const auto add = [&](const std::vector<std::size_t>& classes, InitialiserNeed need, unsigned distance) {
      for (const std::size_t earlier : classes) {
        if (earlier != later) edges_.push_back({need, distance, later, earlier});
      }
    };
    std::vector<std::size_t> ancestors;
    noteWithAncestors(classes_[later]->superName, ancestors);
    add(ancestors, InitialiserNeed::Superclass, 0);

    std::deque<std::pair<const Method*, unsigned>> certain{
        {classes_[later]->findMethod(Symbol("<clinit>"), Symbol("()V")), 0}};
    std::deque<std::pair<const Method*, unsigned>> possible;
    std::unordered_set<const Method*> seen;
    while (!certain.empty() || !possible.empty()) {
      const bool isCertain = !certain.empty();
      auto& queue = isCertain ? certain : possible;
      const auto [method, distance] = queue.front();
      queue.pop_front();
      if (method == nullptr || !seen.insert(method).second) continue;
      const Summary& summary = summaryOf(*method);
      add(summary.fieldOwners, isCertain ? InitialiserNeed::Field : InitialiserNeed::PossibleField, distance);
      add(summary.triggered, isCertain ? InitialiserNeed::Trigger : InitialiserNeed::PossibleTrigger,
          distance);
      for (const Method* callee : summary.callees) queue.emplace_back(callee, distance + 1);
      for (const Method* callee : summary.possibleCallees) possible.emplace_back(callee, distance + 1);
    }
  }

  const Summary& summaryOf(const Method& method) {
    const auto [entry, isNew] = summaries_.try_emplace(&method);
    Summary& summary = entry->second;
    if (!isNew || !method.code) return summary;
    for (const Instruction& instruction : method.code->instructions) {
      const Opcode opcode = instruction.opcode;
      const Symbol started = classStartedBy(program_, instruction);
      if (isFieldAccess(opcode)) {
        note(started, summary.fieldOwners);
      } else {
        noteWithAncestors(started, summary.triggered);
      }
      const std::vector<const Method*>& targets = calls_.targets(method.owner, instruction).methods;
      for (const Method* callee : targets) {
        addOnce(isInvoke(opcode) && targets.size() == 1 ? summary.callees : summary.possibleCallees, callee);
      }
    }
    return summary;
  }

  template <class T>
  static void addOnce(std::vector<T>& values, T value) {
    if (std::ranges::find(values, value) == values.end()) values.push_back(value);
  }

  void note(Symbol className, std::vector<std::size_t>& classes) const {
    if (const auto found = positions_.find(className); found != positions_.end())
      addOnce(classes, found->second);
  }

  void noteWithAncestors(Symbol className, std::vector<std::size_t>& classes) const {
    const Class* type = className.empty() ? nullptr : program_.findClass(className);
    for (; type != nullptr; type = program_.superclassOf(*type)) note(type->name, classes);
  }

  void require(std::size_t earlier, std::size_t later) {
    if (before_[later][earlier]) return;
    for (std::size_t i = 0; i < before_.size(); ++i) {
      if (i == later || before_[i][later]) (before_[i] |= before_[earlier]).set(earlier);
    }
  }

  void warnOfCycle(const InitialiserEdge& edge, Diagnostics& diagnostics) const {
    const Symbol user = classes_[edge.later]->name;
    if (calls_.semantics().isInRuntimePackage(user)) return;
    diagnostics.warn(
        fmt::format("the initialisers of {0} and {1} depend on each other; {0} runs first, and may use "
                    "fields of {1} before they are set",
                    displayName(user), displayName(classes_[edge.earlier]->name)));
  }

  void place(std::size_t i) {
    if (placed_.test_set(i)) return;
    for (std::size_t j = before_[i].find_first(); j < classes_.size(); j = before_[i].find_next(j)) place(j);
    order_.push_back(classes_[i]);
  }

  const std::vector<const Class*>& classes_;
  const CallGraph& calls_;
  const Program& program_;
  std::unordered_map<Symbol, std::size_t> positions_;
  std::unordered_map<const Method*, Summary> summaries_;
  std::vector<InitialiserEdge> edges_;
  std::vector<boost::dynamic_bitset<>> before_;  ///< Transitive.
  boost::dynamic_bitset<> placed_;
  std::vector<const Class*> order_;
};

}  // namespace

Symbol classStartedBy(const Program& program, const Instruction& instruction) {
  const Member* member = nullptr;
  switch (instruction.opcode) {
    case Opcode::new_: return instruction.className();
    case Opcode::getstatic:
    case Opcode::putstatic: member = program.resolveField(instruction.member()); break;
    case Opcode::invokestatic: member = program.resolveMethod(instruction.member()); break;
    default: break;
  }
  return member ? member->owner : Symbol();
}

std::vector<const Class*> orderInitialisers(const std::vector<const Class*>& classes, const CallGraph& calls,
                                            Diagnostics& diagnostics) {
  return InitialiserSorter(classes, calls).sort(diagnostics);
}

}  // namespace jopt
