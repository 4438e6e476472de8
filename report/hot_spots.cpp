#include "report/hot_spots.h"

#include <algorithm>
#include <map>
#include <set>

namespace jopt {
namespace {

using LineKey = std::pair<MemberRef, std::uint32_t>;

template <class Key, class Cost>
std::vector<Cost> costliestFirst(const std::map<Key, Cost>& costs) {
  std::vector<Cost> result;
  result.reserve(costs.size());
  for (const auto& [key, cost] : costs) result.push_back(cost);
  std::ranges::stable_sort(result, std::greater(), &Cost::cycles);
  return result;
}

/// The line of an origin, and those of the calls that it was inlined at.
std::set<LineKey> linesOf(Origin origin) {
  std::set<LineKey> lines;
  for (; origin.known(); origin = origin.caller()) lines.emplace(origin.method(), origin.line());
  return lines;
}

class LineTally {
 public:
  explicit LineTally(const EntryBound& entry) {
    for (const MethodTiming& method : entry.methods)
      add(method, &method == entry.methods.data() ? entry.entryCall : 0);
    std::multiset<LineKey> callers;
    discountNested(entry.path, callers);
  }

  std::vector<LineCost> lines() const { return costliestFirst(lines_); }

 private:
  /// A method's own cycles, with those below each of its lines.
  struct OwnCycles {
    std::uint64_t sum = 0;
    std::map<LineKey, std::uint64_t> belowLines;
  };

  LineCost& lineOf(Origin origin) {
    LineCost& line = lines_[{origin.method(), origin.line()}];
    if (!line.origin.known()) line.origin = Origin(origin.method(), origin.file(), origin.line());
    return line;
  }

  void charge(OwnCycles& own, Origin origin, std::uint64_t cycles, std::uint64_t calleeCycles) {
    lineOf(origin).cycles += cycles;
    own.sum += cycles;
    for (Origin caller = origin.caller(); caller.known(); caller = caller.caller()) lineOf(caller);
    for (const LineKey& line : linesOf(origin)) {
      lines_[line].totalCycles += cycles + calleeCycles;
      own.belowLines[line] += cycles;
    }
  }

  void add(const MethodTiming& method, std::uint64_t entryCall) {
    if (method.cycles.empty()) return;
    OwnCycles& own = own_[method.method];
    // The first instruction may be of an inlined callee, which has no part in the method's loading.
    const Origin start = originIn(method, 0).outermost();
    const std::uint64_t arrival = method.self.cacheMisses + entryCall;
    charge(own, start, arrival, 0);
    lineOf(start).loadCycles += method.self.cacheMisses;
    for (InstructionIndex at = 0; at < method.cycles.size(); ++at) {
      if (!method.feasible[at] && method.cycles[at] == 0) continue;
      const Origin origin = originIn(method, at);
      charge(own, origin, method.cycles[at] - (at == 0 ? arrival : 0), method.calleeCycles[at]);
      if (method.criticality.empty()) continue;
      for (const LineKey& line : linesOf(origin))
        lines_[line].criticality = std::max(lines_[line].criticality, method.criticality[at]);
    }
  }

  void discount(const LineKey& line, std::uint64_t cycles) {
    LineCost& cost = lines_.at(line);
    cost.totalCycles -= std::min(cycles, cost.totalCycles - cost.cycles);
  }

  /// A line that runs below a call of its own has those cycles in its total already.
  void discountNested(const PathNode& call, std::multiset<LineKey>& callers) {
    if (!own_.contains(call.method)) return;
    const OwnCycles& own = own_.at(call.method);
    for (const auto& [line, cycles] : own.belowLines) {
      if (cycles != 0 && callers.contains(line))
        discount(line, static_cast<std::uint64_t>(__uint128_t{cycles} * call.self.sum() / own.sum));
    }
    for (const PathNode& child : call.children) {
      const std::set<LineKey> site = linesOf(child.origin);
      for (const LineKey& line : site) {
        if (callers.contains(line)) discount(line, child.total.sum());
      }
      callers.insert(site.begin(), site.end());
      discountNested(child, callers);
      for (const LineKey& line : site) callers.erase(callers.find(line));
    }
  }

  std::map<LineKey, LineCost> lines_;
  std::map<MemberRef, OwnCycles> own_;
};

}  // namespace

Origin originIn(const MethodTiming& method, InstructionIndex instruction) {
  const Origin origin = method.code->instructions[instruction].origin;
  return origin.known() ? origin : Origin(method.method, {}, 0);
}

std::vector<LineCost> costsByLine(const EntryBound& entry) {
  return LineTally(entry).lines();
}

std::vector<MethodCost> costsByMethod(const EntryBound& entry) {
  std::map<MemberRef, MethodCost> methods;
  for (const LineCost& line : costsByLine(entry)) {
    if (line.cycles == 0) break;
    methods.try_emplace(line.origin.method(), MethodCost{line.origin}).first->second.cycles += line.cycles;
  }
  return costliestFirst(methods);
}

std::vector<LineCost> applicationLines(const Setting& setting, const EntryBound& entry) {
  std::vector<LineCost> lines = costsByLine(entry);
  std::erase_if(lines, [&](const LineCost& line) {
    const Symbol owner = line.origin.method().owner;
    const bool isOfPlatform =
        setting.target.semantics().isInRuntimePackage(owner) || owner.view().starts_with("jopt/");
    return line.totalCycles == 0 || (isOfPlatform && owner != entry.method.owner);
  });
  std::ranges::stable_sort(lines, std::greater(), &LineCost::totalCycles);
  return lines;
}

}  // namespace jopt
