// Slots differ in cost, so this is colouring by priority. Registers joined by a copy that runs about as often
// as they are used become one web first. The other copies, such as those into a loop, only pull their two
// ends together.

#include <algorithm>
#include <array>
#include <numeric>

#include "optimizer/lower/interference.h"

namespace jopt {
namespace {

constexpr unsigned fastSlots = 4;
constexpr unsigned noSlot = UINT32_MAX;

struct CopyPair {
  unsigned from;
  unsigned to;
  double runs;
};

struct Web {
  Type type;
  double runs = 0;   ///< Of its loads and stores.
  double sites = 0;  ///< Their number in the code.
  unsigned fixedSlot = noSlot;
  std::vector<unsigned> neighbours;
  std::vector<std::pair<unsigned, double>>
      partners;  ///< With the cost of the copy that sharing a slot saves.
};

class SlotAllocator {
 public:
  SlotAllocator(const StackCode& code, const Context& context, double cyclesPerByte)
      : code_(code),
        interference_(code),
        cyclesPerByte_(cyclesPerByte),
        leader_(interference_.registers.size()) {
    std::iota(leader_.begin(), leader_.end(), 0);
    priceSlots(context);
    countUses();
    fixArguments();
  }

  std::vector<unsigned> allocate() {
    coalesce();
    const auto saving = [&](unsigned web) {
      return (costIn(webs_[web], fastSlots) - costIn(webs_[web], 0)) / wordsOf(webs_[web].type);
    };
    std::vector<unsigned> slots = colourBy(saving);
    // Many short webs can share one fast slot, and together may gain more from it than a long one.
    std::vector<unsigned> denseFirst = colourBy(
        [&](unsigned web) { return saving(web) / static_cast<double>(2 + webs_[web].neighbours.size()); });
    // Moving an argument away must pay for the move, which priorities alone do not see.
    std::vector<unsigned> argumentsStay =
        colourBy([&](unsigned web) { return saving(web) + (isPulledByArgument(web) ? 1e18 : 0); });
    for (std::vector<unsigned>* other : {&denseFirst, &argumentsStay}) {
      if (totalCost(*other) < totalCost(slots)) slots = std::move(*other);
    }
    std::vector<unsigned> byRegister(code_.function.nodes.size(), noSlot);
    for (unsigned number = 0; number < leader_.size(); ++number)
      byRegister[interference_.registers[number]] = slots[find(number)];
    return byRegister;
  }

 private:
  void priceSlots(const Context& context) {
    for (const Type type : {Type::Int, Type::Long}) {
      for (unsigned slot = 0; slot <= fastSlots; ++slot) {
        cycles_[wordsOf(type) - 1][slot] = static_cast<double>(
            context.cyclesOf(code_.function.method->owner, Instruction::load(type, slot)));
      }
    }
  }

  double accessCost(Type type, unsigned slot, double runs, double sites) const {
    return runs * cycles_[wordsOf(type) - 1][std::min(slot, fastSlots)] +
           sites * cyclesPerByte_ * (slot < fastSlots ? 1 : 2);
  }

  double costIn(const Web& web, unsigned slot) const {
    return accessCost(web.type, slot, web.runs, web.sites);
  }

  void countUses() {
    for (const Register reg : interference_.registers) webs_.push_back({code_.typeOf(reg)});
    for (const ssa::BlockId block : code_.order) {
      for (const StackOp& op : code_.blocks[block]) {
        if (!op.touchesRegister()) continue;
        const unsigned number = interference_.numberOf[op.operand];
        webs_[number].runs += code_.frequencies[block];
        webs_[number].sites += 1;
        if (op.source != noRegister)
          copies_.push_back({interference_.numberOf[op.source], number, code_.frequencies[block]});
      }
    }
  }

  void fixArguments() {
    unsigned slot = 0;
    for (unsigned number = 0; number < code_.arguments.size(); ++number) {
      webs_[number].fixedSlot = slot;
      slot += wordsOf(webs_[number].type);
    }
    // The verifier follows an unfinished `this` in slot 0, and JOP's unwinding looks there for the lock.
    const Method& method = *code_.function.method;
    keepsReceiver_ = !method.isStatic() && (method.isConstructor() || method.flags.has(Flag::Synchronized));
  }

  unsigned find(unsigned number) {
    while (leader_[number] != number) number = leader_[number] = leader_[leader_[number]];
    return number;
  }

  void coalesce() {
    std::ranges::stable_sort(copies_, std::greater(), &CopyPair::runs);
    std::vector<Interference::Set>& conflicts = interference_.conflicts;
    for (const CopyPair& copy : copies_) {
      const unsigned kept = std::min(find(copy.from), find(copy.to));
      const unsigned merged = std::max(find(copy.from), find(copy.to));
      if (kept == merged) {
        dropCopy(webs_[kept], copy);
      } else if (!conflicts[kept][merged] && shouldMerge(kept, merged, copy)) {
        leader_[merged] = kept;
        webs_[kept].runs += webs_[merged].runs;
        webs_[kept].sites += webs_[merged].sites;
        dropCopy(webs_[kept], copy);
        conflicts[kept] |= conflicts[merged];
        forEachMember(conflicts[merged], [&](std::size_t other) { conflicts[other].set(kept); });
      }
    }
    for (const CopyPair& copy : copies_) {
      const unsigned from = find(copy.from);
      const unsigned to = find(copy.to);
      if (from == to || conflicts[from][to]) continue;
      webs_[from].partners.emplace_back(to, copy.runs);
      webs_[to].partners.emplace_back(from, copy.runs);
    }
    for (unsigned web = 0; web < webs_.size(); ++web) {
      if (find(web) != web) continue;
      leaders_.push_back(web);
      forEachMember(conflicts[web], [&](std::size_t other) {
        if (leader_[other] == other && other != web) webs_[web].neighbours.push_back(other);
      });
    }
  }

  static void dropCopy(Web& web, const CopyPair& copy) {
    web.runs -= 2 * copy.runs;
    web.sites -= 2;
  }

  bool shouldMerge(unsigned kept, unsigned merged, const CopyPair& copy) const {
    if (keepsReceiver_ && kept == 0) return interference_.registers[merged] == code_.function.parameters[0];
    const double hotter = std::max(webs_[kept].runs, webs_[merged].runs) +
                          cyclesPerByte_ * (webs_[kept].sites + webs_[merged].sites);
    const bool isArgument = webs_[kept].fixedSlot != noSlot;
    return !isArgument && hotter <= 12 * (copy.runs + cyclesPerByte_);
  }

  bool isPulledByArgument(unsigned web) const {
    return std::ranges::any_of(webs_[web].partners,
                               [&](const auto& partner) { return webs_[partner.first].fixedSlot != noSlot; });
  }

  template <class Priority>
  std::vector<unsigned> colourBy(const Priority& priority) const {
    std::vector<unsigned> slots(webs_.size(), noSlot);
    std::vector<std::pair<double, unsigned>> order;
    for (const unsigned web : leaders_) {
      slots[web] = webs_[web].fixedSlot;
      if (slots[web] == noSlot) order.emplace_back(-priority(web), web);
    }
    std::ranges::sort(order);
    for (const auto& [rank, web] : order) slots[web] = cheapestSlot(web, slots);
    // Now that each web has a slot, one may find that a partner's slot is free after all.
    for (const auto& [rank, web] : order) {
      if (!webs_[web].partners.empty()) slots[web] = cheapestSlot(web, slots);
    }
    return slots;
  }

  unsigned cheapestSlot(unsigned index, const std::vector<unsigned>& slots) const {
    const Web& web = webs_[index];
    const unsigned words = wordsOf(web.type);
    std::vector<bool> taken(fastSlots + 2);
    std::array<double, fastSlots + 1> wantedByOthers{};
    taken[0] = keepsReceiver_;
    for (const unsigned neighbour : web.neighbours) {
      if (slots[neighbour] == noSlot) {
        for (const auto& [partner, runs] : webs_[neighbour].partners) {
          if (slots[partner] < fastSlots) wantedByOthers[slots[partner]] += 1e-3 * (runs + cyclesPerByte_);
        }
        continue;
      }
      const unsigned end = slots[neighbour] + wordsOf(webs_[neighbour].type);
      if (taken.size() < end + 2) taken.resize(end + 2);
      std::fill(taken.begin() + slots[neighbour], taken.begin() + end, true);
    }
    for (const auto& [partner, runs] : web.partners) {
      if (slots[partner] != noSlot && taken.size() < slots[partner] + 2) taken.resize(slots[partner] + 2);
    }

    std::pair best(1e300, noSlot);
    for (unsigned slot = 0; slot + words <= taken.size(); ++slot) {
      if (taken[slot] || taken[slot + words - 1]) continue;
      double cost = costIn(web, slot) + wantedByOthers[std::min(slot, fastSlots)];
      for (const auto& [partner, runs] : web.partners) {
        if (slots[partner] == slot) cost -= 2 * accessCost(web.type, slot, runs, 1);
      }
      best = std::min(best, {cost, slot});
    }
    return best.second;
  }

  double totalCost(const std::vector<unsigned>& slots) const {
    double cost = 0;
    for (const unsigned web : leaders_) {
      cost += costIn(webs_[web], slots[web]);
      for (const auto& [partner, runs] : webs_[web].partners) {
        if (slots[partner] == slots[web]) cost -= accessCost(webs_[web].type, slots[web], runs, 1);
      }
    }
    return cost;
  }

  const StackCode& code_;
  Interference interference_;
  double cyclesPerByte_;
  std::array<std::array<double, fastSlots + 1>, 2> cycles_{};  ///< By words and slot.
  std::vector<Web> webs_;
  std::vector<unsigned> leader_;
  std::vector<unsigned> leaders_;
  std::vector<CopyPair> copies_;
  bool keepsReceiver_ = false;
};

}  // namespace

std::vector<unsigned> allocateSlots(const StackCode& code, const Context& context, double cyclesPerByte) {
  return SlotAllocator(code, context, cyclesPerByte).allocate();
}

}  // namespace jopt
