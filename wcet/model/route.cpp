#include "wcet/model/route.h"

#include <algorithm>
#include <map>

namespace jopt {

const FlowLimit* Route::limitOf(LoopId loop) const {
  const FlowLimit* tightest = nullptr;
  for (const FlowLimit& limit : limits) {
    if (!limit.limitsLoopAt(shape->headerOf(loop))) continue;
    if (tightest == nullptr || limit.count < tightest->count) tightest = &limit;
  }
  return tightest;
}

bool Route::allocatesIn(LoopId loop) const {
  return std::ranges::any_of(arcs, [&](const Arc& arc) {
    return shape->contains(loop, arc.begin) &&
           (arc.allocatedWords != 0 || (arc.callee() != nullptr && arc.callee()->allocates));
  });
}

void Route::addLoads(const Arc& arc, CacheFootprint& loads) const {
  if (!arc.call) return;
  if (arc.call->route != nullptr) loads.add(arc.call->route->footprint);
  if (arc.call->handler != nullptr) loads.add(shape->opcode(arc.last()), *arc.call->handler);
  if (arc.call->route == nullptr && arc.call->handler == nullptr) loads.overflow();
}

std::vector<Arc> arcsOnPaths(const std::vector<Arc>& arcs, std::size_t instructions) {
  const auto exit = static_cast<Vertex>(instructions);
  const auto headOf = [&](const Arc& arc) { return std::min(arc.next, exit); };
  Digraph forward(instructions + 1);
  Digraph backward(instructions + 1);
  for (const Arc& arc : arcs) {
    if (arc.isStart()) continue;
    forward.addEdge(arc.begin, headOf(arc));
    backward.addEdge(headOf(arc), arc.begin);
  }
  std::vector<bool> isReached(instructions + 1);
  std::vector<bool> canLeave(instructions + 1);
  for (const Vertex vertex : reversePostorder(forward, arcs.front().next)) isReached[vertex] = true;
  for (const Vertex vertex : reversePostorder(backward, exit)) canLeave[vertex] = true;

  std::vector<Arc> kept;
  std::ranges::copy_if(arcs, std::back_inserter(kept), [&](const Arc& arc) {
    return (arc.isStart() || isReached[arc.begin]) && canLeave[headOf(arc)];
  });
  return kept;
}

std::vector<const Route*> routesBelow(const Route& root) {
  return routesBelow(std::array{&root});
}

std::vector<const Route*> routesBelow(std::span<const Route* const> roots) {
  std::vector<const Route*> routes;
  std::map<std::uint32_t, const Route*, std::greater<>> pending;
  for (const Route* root : roots) pending.emplace(root->id, root);
  while (!pending.empty()) {
    routes.push_back(pending.extract(pending.begin()).mapped());
    for (const Arc& arc : routes.back()->arcs) {
      if (const Route* callee = arc.callee()) pending.emplace(callee->id, callee);
    }
  }
  return routes;
}

}  // namespace jopt
