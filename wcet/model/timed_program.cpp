#include "wcet/model/timed_program.h"

#include <algorithm>
#include <iterator>

#include "classfile/model/descriptor.h"
#include "targets/description/description.h"
#include "targets/linker/image.h"
#include "wcet/model/impossible_paths.h"

namespace jopt {

std::unordered_map<const Method*, Opcode> loopingHandlersOf(const Program& program, const Target& target) {
  std::unordered_map<const Method*, Opcode> handlers;
  for (const Opcode opcode : {Opcode::lookupswitch, Opcode::checkcast, Opcode::instanceof, Opcode::athrow,
                              Opcode::multianewarray}) {
    const Method* handler = target.semantics().softwareHandler(program, {.opcode = opcode});
    if (handler != nullptr) handlers.emplace(handler, opcode);
  }
  return handlers;
}

TimedProgram::TimedProgram(const Target& target, const CallGraph& calls, const Effects& effects,
                           const ProgramValues& values, std::function<std::uint64_t()> lockWait)
    : target_(target),
      calls_(calls),
      effects_(effects),
      values_(values),
      findLockWait_(std::move(lockWait)),
      links_(calls.program(), target),
      loopingHandlers_(loopingHandlersOf(calls.program(), target)) {}

const MethodShape& TimedProgram::shapeOf(const Method& method) {
  return shapes_.try_emplace(&method, static_cast<std::uint32_t>(shapes_.size()), method, links_)
      .first->second;
}

const std::vector<FlowLimit>& TimedProgram::impossiblePathsIn(const MethodShape& shape) const {
  const auto [known, isNew] = impossiblePaths_.try_emplace(&shape.method);
  if (const auto built = isNew ? calls_.functions()->of(shape.method) : nullptr)
    known->second = impossiblePathsOf(shape, built->function, built->flow);
  return known->second;
}

const CallState* TimedProgram::stateAfterSetUp(const Method& entry) const {
  const auto found = entryStates_->find(&entry);
  return found == entryStates_->end() ? nullptr : &found->second;
}

const StatedCost* TimedProgram::statedCostOf(const Method& method) const {
  const StatedCost* least = nullptr;
  for (const StatedCost& cost : program().memberFacts().costs) {
    if (cost.method == method.ref() && (least == nullptr || cost.cycles < least->cycles)) least = &cost;
  }
  return least;
}

Opcode TimedProgram::bytecodeHandledBy(const Method& method) const {
  const auto found = loopingHandlers_.find(&method);
  return found == loopingHandlers_.end() ? Opcode::nop : found->second;
}

const Method* TimedProgram::faultHandler() const {
  const std::optional<ImageFormat>& image = target_.description().image;
  const Class* owner = image ? program().findClass(image->faultClass) : nullptr;
  if (owner == nullptr) return nullptr;
  unsigned position = 0;
  for (const Method& method : owner->methods) {
    // One that has a namesake in Object takes that slot, as the constructor does.
    if (program().resolveMethod({owner->superName, method.name, method.descriptor}) != nullptr) continue;
    if (position++ == layout::faultHandlerPosition) return method.code ? &method : nullptr;
  }
  return nullptr;
}

bool TimedProgram::isFailure(const MemberRef& method) const {
  return target_.description().runtime.isFailure(method);
}

bool TimedProgram::clearsScope(const Method& method) const {
  const std::optional<ScopeContract>& scopes = target_.description().scopes;
  return scopes && scopes->enter.matches(method.ref()) &&
         std::ranges::none_of(calls_.methods(),
                              [&](const Method* other) { return scopes->lend.matches(other->ref()); });
}

/// All of the memory counts as heap. A static field costs no more than a word of that.
std::uint64_t TimedProgram::collectionCycles() const {
  constexpr std::uint64_t bitsPerCharacter = 12;
  const Description& description = target_.description();
  if (!description.collector || description.collector->isRuledOut || !description.image) return 0;
  const CollectorContract& collector = *description.collector;
  std::uint64_t words = collector.halfOf(description.image->memoryWords);
  for (const auto& [name, type] : program().classes())
    words += std::ranges::count_if(type.fields, &Field::isStatic);
  // Each word takes a call, which misses unless the cache holds the collector's few methods.
  constexpr unsigned longestMethodWords = 128;
  const bool misses = target_.cache().policy == MethodCache::Policy::AlwaysMiss || target_.cache().blocks < 4;
  const std::uint64_t ofCall = misses ? 2 * returnMissCycles(target_, Type::Void, longestMethodWords) : 0;
  return words * (collector.cyclesPerWord + ofCall) +
         collector.handlesIn(description.image->memoryWords) * collector.cyclesPerHandle +
         collector.characters * bitsPerCharacter * target_.clocks().cyclesPerSerialBit;
}

unsigned TimedProgram::superclassesOf(Symbol className) const {
  if (const Class* type = className.empty() ? nullptr : program().findClass(className)) {
    unsigned count = 0;
    for (; type != nullptr && !type->superName.empty(); type = program().superclassOf(*type)) ++count;
    return count;
  }
  if (!deepestClass_) {
    deepestClass_ = 1;  // A string needs no constructor.
    for (const Method* method : calls_.methods()) {
      if (method->isConstructor()) deepestClass_ = std::max(*deepestClass_, superclassesOf(method->owner));
    }
    for (const auto& [name, type] : program().classes()) {
      if (calls_.isInstantiated(name)) deepestClass_ = std::max(*deepestClass_, superclassesOf(name));
    }
  }
  return *deepestClass_;
}

unsigned TimedProgram::instanceWordsOf(Symbol className) const {
  unsigned words = 0;
  for (const Class* type = program().findClass(className); type != nullptr;
       type = program().superclassOf(*type)) {
    for (const Field& field : type->fields) {
      if (!field.isStatic()) words += wordsOf(typeOfDescriptor(field.descriptor));
    }
  }
  return words;
}

}  // namespace jopt
