#include "wcet/facts/overriding.h"

#include <functional>
#include <tuple>

namespace jopt {
namespace {

template <class Fact>
void overrideBySubject(std::vector<Fact>& facts, const std::vector<Fact>& later, auto subjectOf) {
  std::erase_if(facts, [&](const Fact& fact) {
    return std::ranges::count(later, std::invoke(subjectOf, fact), subjectOf) != 0;
  });
  facts.insert(facts.end(), later.begin(), later.end());
}

}  // namespace

void overrideFacts(FlowFacts& facts, const FlowFacts& later) {
  // A count and a time for each entry of one loop have the same subject.
  const auto countsEachEntry = [](const FlowBound& fact, InstructionIndex header) {
    return fact.scope == header && fact.counts(FlowBound::Counted::BackEdges, header);
  };
  for (const LoopTime& time : later.loopTimes)
    std::erase_if(facts.bounds, [&](const FlowBound& fact) { return countsEachEntry(fact, time.header); });
  for (const FlowBound& fact : later.bounds)
    std::erase_if(facts.loopTimes, [&](const LoopTime& time) { return countsEachEntry(fact, time.header); });
  overrideBySubject(facts.bounds, later.bounds, [](const FlowBound& fact) {
    return std::tuple(fact.counted, fact.places.front(), fact.scope, fact.perIteration);
  });
  overrideBySubject(facts.reads, later.reads, &ReadRange::instruction);
  overrideBySubject(facts.loopTimes, later.loopTimes, &LoopTime::header);
  overrideBySubject(facts.receivers, later.receivers, &ReceiverFact::instruction);
  if (later.recursion) facts.recursion = later.recursion;
  facts.defects.insert(facts.defects.end(), later.defects.begin(), later.defects.end());
}

void overrideFacts(MemberFacts& facts, const MemberFacts& later) {
  overrideBySubject(facts.arguments, later.arguments,
                    [](const ArgumentRange& fact) { return std::pair(fact.method, fact.position); });
  overrideBySubject(facts.fields, later.fields, &FieldRange::field);
  overrideBySubject(facts.costs, later.costs, &StatedCost::method);
}

}  // namespace jopt
