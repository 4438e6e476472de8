#include "report/hot_spots.h"

#include <algorithm>
#include <map>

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

}  // namespace

Origin originIn(const MethodTiming& method, InstructionIndex instruction) {
  const Origin origin = method.code->instructions[instruction].origin;
  return origin.known() ? origin : Origin(method.method, {}, 0);
}

std::vector<LineCost> costsByLine(const EntryBound& entry) {
  std::map<LineKey, LineCost> lines;
  for (const MethodTiming& method : entry.methods) {
    for (InstructionIndex at = 0; at < method.cycles.size(); ++at) {
      if (!method.feasible[at] && method.cycles[at] == 0) continue;
      const Origin origin = originIn(method, at);
      LineCost& line = lines[{origin.method(), origin.line()}];
      if (!line.origin.known()) line.origin = Origin(origin.method(), origin.file(), origin.line());
      line.cycles += method.cycles[at];
      if (!method.criticality.empty()) line.criticality = std::max(line.criticality, method.criticality[at]);
    }
  }
  return costliestFirst(lines);
}

std::vector<MethodCost> costsByMethod(const EntryBound& entry) {
  std::map<MemberRef, MethodCost> methods;
  for (const LineCost& line : costsByLine(entry)) {
    if (line.cycles == 0) break;
    methods.try_emplace(line.origin.method(), MethodCost{line.origin}).first->second.cycles += line.cycles;
  }
  return costliestFirst(methods);
}

std::vector<LoopCost> costsByLoop(const EntryBound& entry) {
  std::vector<LoopCost> loops;
  for (const MethodTiming& method : entry.methods) {
    for (const LoopTiming& loop : method.loops)
      loops.push_back({originIn(method, loop.header), method.method, loop});
  }
  std::ranges::stable_sort(loops, std::greater(), [](const LoopCost& loop) { return loop.timing.cycles; });
  return loops;
}

std::string provenanceOf(const LoopTiming& loop) {
  return loop.source.derived ? "derived" : loop.source.place();
}

}  // namespace jopt
