#include "wcet/model/findings.h"

#include <fmt/format.h>

#include "classfile/model/stack_depths.h"

namespace jopt {
namespace {

std::string textOfCalls(const std::vector<CallPaths::Call>& path) {
  std::vector<std::string> calls;
  calls.reserve(path.size());
  for (const auto& [shape, instruction] : path)
    calls.push_back(fmt::format("{} ({})", displayName(shape->method.ref()), shape->placeOf(instruction)));
  return fmt::to_string(fmt::join(calls, " > "));
}

/// A fact for a line speaks of its last statement, so it says that the call never runs only if that statement
/// always makes it.
std::optional<MissingFact> neverOf(const CallPaths::Call& call) {
  const auto& [shape, at] = call;
  const Origin origin = shape->instruction(at).origin;
  if (lineForFactFile(*shape, at).empty() || shape->method.flags.has(Flag::Synthetic)) return std::nullopt;
  const std::vector<unsigned> depths = stackDepths(shape->code);
  for (InstructionIndex later = at + 1; later < depths.size(); ++later) {
    if (shape->instruction(later).origin != origin) continue;
    const bool startsStatement = depths[later] == 0 && shape->instruction(later).opcode != Opcode::goto_;
    if (startsStatement || shape->cfg.blockOf(later) != shape->cfg.blockOf(at)) return std::nullopt;
  }
  return MissingFact{
      .line = lineForFactFile(*shape, at) + ": never", .method = shape->method.ref(), .instruction = at};
}

}  // namespace

std::string lineForFactFile(const MethodShape& shape, InstructionIndex instruction) {
  const Origin origin = shape.instruction(instruction).origin;
  return origin.known() && origin.line() != 0
             ? fmt::format("{} line {}", fullName(origin.method()), origin.line())
             : "";
}

void BoundFindings::noBound(CallPaths::Visit visit, const BoundObstacle& obstacle) {
  const MethodShape& shape = paths_.shapeOf(visit);
  const Origin origin = shape.instruction(obstacle.instruction).origin;
  const std::string problem = fmt::format("{}: {}", shape.placeOf(obstacle.instruction), obstacle.problem);
  const auto hasSameFact = [&](const auto& other) {
    return obstacle.fact && other.second.place.fact && other.second.place.fact->line == obstacle.fact->line;
  };
  const Key key{origin.known() ? origin.file() : Symbol(), origin.known() ? origin.line() : 0,
                problem + obstacle.remedy};
  const auto same = std::ranges::find_if(unbounded_, hasSameFact);
  Finding& finding =
      (same != unbounded_.end()
           ? same
           : unbounded_.try_emplace(key, Finding{{problem, obstacle.remedy, obstacle.fact}}).first)
          ->second;
  finding.visits.push_back(visit);
}

void BoundFindings::badFact(const FactSource& source, const std::string& problem) {
  badFacts_.emplace(source.file, source.line, fmt::format("{}: {}", source.place(), problem));
}

/// It ends where the runtime or the library is called, so that all which that call leads to stands together.
std::vector<CallPaths::Call> BoundFindings::pathThroughApplication(CallPaths::Visit visit) const {
  std::vector<CallPaths::Call> path = paths_.pathTo(visit);
  const auto isInLibrary = [&](const CallPaths::Call& call) {
    const Symbol owner = call.shape->method.owner;
    return calls_.semantics().isInRuntimePackage(owner) || owner.view().starts_with("jopt/");
  };
  if (!isInLibrary({&paths_.shapeOf(visit), 0})) return path;
  while (path.size() > 1 && isInLibrary(path.back())) path.pop_back();
  return path;
}

std::vector<UnboundedGroup> BoundFindings::groups() const {
  std::map<std::string, UnboundedGroup> byPath;
  for (const auto& [key, finding] : unbounded_) {
    const std::vector<CallPaths::Call> path = pathThroughApplication(std::ranges::min(finding.visits));
    const auto [entry, isNew] = byPath.try_emplace(textOfCalls(path));
    UnboundedGroup& group = entry->second;
    group.path = entry->first;
    group.places.push_back(finding.place);
    if (path.empty()) continue;
    if (isNew) group.never = neverOf(path.back());
    const std::vector<bool> isReached = paths_.reachedWithout(path.back());
    if (std::ranges::any_of(finding.visits, [&](CallPaths::Visit visit) { return isReached[visit]; }))
      group.never.reset();
  }
  std::vector<UnboundedGroup> groups;
  groups.reserve(byPath.size());
  for (auto& [path, group] : byPath) groups.push_back(std::move(group));
  return groups;
}

void BoundFindings::throwIfAny() const {
  if (badFacts_.size() == 1) throw BadInput(std::get<std::string>(*badFacts_.begin()));
  std::string listed;
  for (const Key& fact : badFacts_) listed += "\n  " + std::get<std::string>(fact);
  if (!badFacts_.empty()) throw BadInput(fmt::format("{} flow facts are wrong:{}", badFacts_.size(), listed));
  if (!unbounded_.empty()) throw PlacesWithoutBound(groups());
}

}  // namespace jopt
