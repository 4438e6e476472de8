#include "analysis/heap/array_flow.h"

#include <algorithm>
#include <utility>

namespace jopt {

ArrayFlow::ArrayFlow() {
  addVariable();
  addVariable({.foreign = true});
}

ArrayFlow::Variable ArrayFlow::addVariable(ArraySet initial) {
  variables_.push_back({.arrays = std::move(initial)});
  return variables_.size() - 1;
}

SiteId ArrayFlow::addSite() {
  elements_.push_back(addVariable());
  escaped_.push_back(false);
  return elements_.size() - 1;
}

void ArrayFlow::copy(Variable from, Variable to) {
  if (from == nowhere || to == nowhere || from == to) return;
  if (!edges_.insert(std::uint64_t{from} << 32 | to).second) return;
  variables_[from].copies.push_back(to);
  schedule(from);
}

void ArrayFlow::share(Variable variable) {
  copy(outside, variable);
  copy(variable, outside);
}

void ArrayFlow::escape(SiteId site) {
  if (escaped_[site]) return;
  escaped_[site] = true;
  share(elements_[site]);
}

void ArrayFlow::schedule(Variable variable) {
  if (!std::exchange(variables_[variable].isPending, true)) pending_.push_back(variable);
}

void ArrayFlow::solve() {
  // The larger the program, the sooner a crowded variable gives up, which keeps the work near linear.
  constexpr std::size_t budget = 500'000;
  mostSites_ = std::clamp<std::size_t>(budget / variables_.size(), 16, 1024);
  for (Variable variable = outside; variable < variables_.size(); ++variable) schedule(variable);
  while (!pending_.empty()) {
    const Variable variable = pending_.front();
    pending_.pop_front();
    variables_[variable].isPending = false;
    propagate(variable);
  }
  edges_ = {};
  for (State& state : variables_) state = {.arrays = std::move(state.arrays)};
}

void ArrayFlow::propagate(Variable variable) {
  const State& state = variables_[variable];
  const auto connect = [&](Variable elements) {
    for (const Variable to : state.loads) copy(elements, to);
    for (const Variable from : state.stores) copy(from, elements);
  };
  for (const SiteId site : state.arrays.sites) connect(elements_[site]);
  if (state.arrays.foreign) connect(outside);
  // An escape can add to this list.
  for (std::size_t next = 0; next < state.copies.size();) add(state.arrays, state.copies[next++]);
}

void ArrayFlow::add(const ArraySet& arrays, Variable to) {
  State& state = variables_[to];
  if (to == outside) {
    hasDeviceEscaped_ |= arrays.device;
    for (const SiteId site : arrays.sites) escape(site);
    return;
  }
  const bool hadDevice = state.arrays.device;
  if (!state.arrays.add(arrays)) return;
  if (state.isOverfull || state.arrays.sites.size() > mostSites_) {
    for (const SiteId site : std::exchange(state.arrays.sites, {})) escape(site);
    state.arrays.foreign = true;
    if (std::exchange(state.isOverfull, true) && hadDevice == state.arrays.device) return;
  }
  schedule(to);
}

}  // namespace jopt
