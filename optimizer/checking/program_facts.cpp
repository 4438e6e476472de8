#include "optimizer/checking/program_facts.h"

#include <algorithm>

#include "analysis/heap/summaries.h"
#include "analysis/reach/reachability.h"
#include "analysis/values/program/summary.h"
#include "classfile/model/descriptor.h"
#include "targets/description/description.h"

namespace jopt {
namespace {

using Reach = symbolic::Conduct::Reach;

const symbolic::Conduct unseenCode;
const symbolic::Conduct barrier{.hasOtherTargets = false};
const symbolic::Conduct acquiring{.reads = Reach::Nothing};
const symbolic::Conduct releasing{.writes = Reach::Nothing};
const symbolic::Conduct onlyInOrder{.reads = Reach::Nothing, .writes = Reach::Nothing};

}  // namespace

ProgramFacts::ProgramFacts(const Analyses& analyses, const Target& target, Trust trust)
    : analyses_(analyses),
      program_(analyses.calls.program()),
      semantics_(analyses.calls.semantics()),
      sites_(analyses.effects.sites()),
      target_(target),
      trustsAnalyses_(trust == Trust::Analyses),
      volatilePatterns_(analyses.calls.usage().volatilePatterns),
      regions_(sites_) {}

const Method* ProgramFacts::inFirstBuild(const Method& method) const {
  const auto [namesake, isNew] = namesakes_.try_emplace(&method);
  const Class* owner = isNew ? program_.findClass(method.owner) : nullptr;
  if (owner == nullptr) return namesake->second;
  namesake->second = owner->findMethod(method.name, method.descriptor);
  if (namesake->second != nullptr || !method.isStatic()) return namesake->second;
  const std::string withReceiver = "(" + descriptorOfClass(method.owner).str();
  if (!method.descriptor.view().starts_with(withReceiver)) return nullptr;
  const Method* original =
      owner->findMethod(method.name, Symbol("(" + method.descriptor.str().substr(withReceiver.size())));
  return namesake->second =
             original != nullptr && original->isPrivate() && !original->isStatic() ? original : nullptr;
}

symbolic::Facts::Processor ProgramFacts::processor() const {
  return {target_.traits().indicesWrap ? (1 << 23) - 1 : -1, semantics_.faultsAreExceptions(),
          target_.description().locksSynchronizedMethods};
}

bool ProgramFacts::detectsNull(Symbol user, const Instruction& instruction) const {
  return semantics_.detectsNull(program_, user, instruction);
}

bool ProgramFacts::keepsBits(const MemberRef& method) const {
  return semantics_.intrinsic(method) == Intrinsic::Reinterpret &&
         std::ranges::count(std::array{"(F)I", "(I)F", "(D)J", "(J)D"}, method.descriptor.view()) != 0;
}

bool ProgramFacts::mayStartInitialiser(Symbol user, Symbol className) const {
  // The model knows only the classes that a run of the first build can use.
  const Class* type = program_.findClass(className);
  if (type != nullptr && type->isFromJdk && !trustsAnalyses_) return false;
  if (type != nullptr && !analyses_.calls.reachability().isUsed(className) &&
      classInitialiserOf(*type) == nullptr)
    return false;
  return analyses_.effects.initialisation().mayStart(user, className);
}

MemberRef ProgramFacts::nameOf(const Method& method) const {
  const Method* original = inFirstBuild(method);
  return (original != nullptr ? *original : method).ref();
}

std::vector<Symbol> ProgramFacts::receiversOf(const MemberRef& method) const {
  constexpr std::size_t mostClasses = 8;
  std::vector<Symbol> classes;
  for (const Class* type : analyses_.calls.reachability().usedClasses()) {
    if (analyses_.calls.isInstantiated(type->name) && program_.isSubtype(type->name, method.owner))
      classes.push_back(type->name);
  }
  if (classes.size() > mostClasses) classes.clear();
  return classes;
}

ProgramFacts::Knowledge ProgramFacts::knowledgeOf(const ValueInfo& value, const ArraySet& arrays) {
  Knowledge known{.region = regions_.of(arrays)};
  if (value.isNone()) return known;
  known.range = {value.range.low, value.range.high};
  known.mayBeNull = value.maybeNull;
  known.mayBeObject = value.maybeObject;
  if (!value.maybeObject) return known;
  known.length = {value.length.low, value.length.high};
  known.exactClass = value.exactClass;
  const HeapSites& sites = analyses_.values.summary().sites();
  const IdSet ofArrays = value.sites.where([&](HeapSite site) { return sites[site].isArray(); });
  if (!value.isForeign && !ofArrays.empty()) known.contents = ofArrays;
  return known;
}

ProgramFacts::Knowledge ProgramFacts::ofParameter(const Method& method, unsigned position) {
  const auto [known, isNew] = parameters_.try_emplace({&method, position});
  if (!isNew) return known->second;
  if (const Method* own = trustsAnalyses_ ? inFirstBuild(method) : nullptr)
    known->second =
        knowledgeOf(analyses_.values.ofParameter(*own, position), sites_.ofParameter(*own, position));
  known->second.mayBeNull &= method.isStatic() || position > 0;
  return known->second;
}

ProgramFacts::Knowledge ProgramFacts::ofResult(const Method& method) {
  const Method* own = trustsAnalyses_ ? inFirstBuild(method) : nullptr;
  return own == nullptr ? Knowledge() : knowledgeOf(analyses_.values.ofResult(*own), ArraySet::unknown());
}

ArraySet ProgramFacts::arraysFrom(Symbol user, const Instruction& instruction) const {
  Method holder;
  holder.owner = user;
  ssa::Function function{.method = &holder};
  const ssa::Value null = function.constant(NullConstant());
  return sites_.of(function, function.add({.opcode = instruction.opcode,
                                           .type = Type::Reference,
                                           .immediate = instruction.immediate,
                                           .operands = {null},
                                           .symbolic = instruction.symbolic,
                                           .origin = instruction.origin}));
}

ProgramFacts::Region ProgramFacts::regionOf(const Instruction& allocation) {
  if (!trustsAnalyses_) return symbolic::anyRegion;
  const auto [region, isNew] = made_.try_emplace(&allocation);
  if (isNew) region->second = regions_.of(arraysFrom({}, allocation));
  return region->second;
}

ProgramFacts::Knowledge ProgramFacts::ofResult(Symbol user, const Instruction& call, const Conduct& conduct,
                                               std::span<const Knowledge> arguments) {
  if (!trustsAnalyses_) return {};
  const ProgramSummary& summary = analyses_.values.summary();
  ValueInfo result = ValueInfo::none();
  const bool isVirtual = call.opcode == Opcode::invokevirtual || call.opcode == Opcode::invokeinterface;
  const Class* receiver =
      isVirtual && !arguments[0].exactClass.empty() ? program_.findClass(arguments[0].exactClass) : nullptr;
  const Method* resolved = receiver != nullptr ? program_.resolveMethod(call.member()) : nullptr;
  if (const Method* selected = resolved != nullptr ? program_.selectMethod(*receiver, *resolved) : nullptr)
    result = summary.ofResult(*selected);
  // The analysis may know that no receiver of that class gets here.
  if (result.isNone() && !conduct.hasOtherTargets) {
    for (const Method* target : conduct.targets) result = join(result, summary.ofResult(*target));
  }
  const auto [region, isNew] = made_.try_emplace(&call);
  if (isNew) region->second = regions_.of(arraysFrom(user, call));
  ArraySet arrays = regions_[region->second];
  if (isInvoke(call.opcode) &&
      (call.member().name == "clone" || semantics_.intrinsic(call.member()) == Intrinsic::Pure)) {
    const std::size_t passed = call.member().name == "clone" ? 1 : 2;
    for (const Knowledge& argument : arguments.first(std::min(passed, arguments.size())))
      arrays.add(regions_[argument.region]);
  }
  return knowledgeOf(result, arrays);
}

ProgramFacts::Knowledge ProgramFacts::ofField(const Field& field, const Method& reader) {
  const auto [known, isNew] = fields_.try_emplace({&field, &reader});
  const Field* own = isNew ? program_.resolveField(field.ref()) : nullptr;
  if (own == nullptr) return known->second;
  const Method* ownReader = inFirstBuild(reader);
  const ValueInfo value = analyses_.values.ofField(*own, ownReader != nullptr ? *ownReader : reader);
  if (trustsAnalyses_) return known->second = knowledgeOf(value, sites_.ofField(*own));
  if (sites_.ofField(*own).device || volatilePatterns_.matches(own->ref()))
    known->second.region = regions_.of({.device = true});
  if (own->flags.has(Flag::Final) && own->isStatic() && value.maybeObject) {
    known->second.mayBeNull = value.maybeNull;
    known->second.length = {value.length.low, value.length.high};
  }
  return known->second;
}

ProgramFacts::Knowledge ProgramFacts::ofElement(Opcode load, const Knowledge& array) {
  if (!trustsAnalyses_) return {};
  const auto [known, isNew] = elements_.try_emplace({load, array.contents, array.region});
  if (!isNew) return known->second;
  const ValueInfo value = analyses_.values.summary().ofElement(
      load, array.contents ? ValueInfo().from(*array.contents) : ValueInfo());
  return known->second = knowledgeOf(
             value, load == Opcode::aaload ? sites_.ofElements(regions_[array.region]) : ArraySet());
}

const ProgramFacts::Conduct& ProgramFacts::ofDevice() const {
  return trustsAnalyses_ || sites_.hasStoresAnywhere() || sites_.lendsArrays() ? barrier : onlyInOrder;
}

ProgramFacts::Conduct ProgramFacts::ofCall(Symbol user, const Instruction& call, const Method* direct) const {
  if (const std::optional<Intrinsic> intrinsic = semantics_.intrinsic(call.member())) {
    if (intrinsic == Intrinsic::Pure || intrinsic == Intrinsic::Reinterpret)
      return {false, false, Reach::Nothing, Reach::Nothing};
    return intrinsic == Intrinsic::Read || intrinsic == Intrinsic::Write ? ofDevice() : unseenCode;
  }
  Conduct conduct{.mayThrow = true};
  if (const Method* own = direct != nullptr ? inFirstBuild(*direct) : nullptr) {
    conduct.targets = {own};
    conduct.hasOtherTargets = false;
  } else if (direct == nullptr) {
    const CallTargets& targets = analyses_.calls.targets(user, call);
    conduct.targets = targets.methods;
    conduct.hasOtherTargets = !targets.complete || (targets.methods.empty() && !trustsAnalyses_);
  }
  if (conduct.hasOtherTargets) return conduct;
  Effect effect{.throws = conduct.targets.empty()};
  for (const Method* target : conduct.targets) {
    if (!trustsAnalyses_ && !program_.findClass(target->owner)->isFromJdk) return conduct;
    effect |= analyses_.effects.of(*target);
  }
  if (effect.barrier) return conduct;
  conduct.isEvent = effect.writes;
  conduct.mayThrow = effect.throws;
  conduct.reads = effect.reads ? Reach::OfTargets : Reach::Nothing;
  conduct.writes = effect.writes ? Reach::OfTargets : Reach::Nothing;
  return conduct;
}

const ProgramFacts::Conduct* ProgramFacts::ofAccess(const Field& field, bool isStore) const {
  const Field* own = program_.resolveField(field.ref());
  if (own != nullptr && semantics_.isHardwareField(program_, *own)) return &ofDevice();
  const bool isDeclared = field.flags.has(Flag::Volatile) || volatilePatterns_.matches(field.ref());
  if (!trustsAnalyses_) return isDeclared ? &ofLock(!isStore) : nullptr;
  return isDeclared || (own != nullptr && analyses_.effects.isVolatile(*own)) ? &barrier : nullptr;
}

const ProgramFacts::Conduct* ProgramFacts::ofAccess(Opcode load, Region array) const {
  if (!trustsAnalyses_) return regions_[array].device ? &ofDevice() : nullptr;
  const Summaries& summaries = analyses_.effects.summaries();
  return summaries.hasVolatileArrays() && summaries.ofElementAccess(load, regions_[array]).barrier ? &barrier
                                                                                                   : nullptr;
}

const ProgramFacts::Conduct& ProgramFacts::ofLock(bool isEntry) const {
  if (trustsAnalyses_) return barrier;
  return isEntry ? acquiring : releasing;
}

bool ProgramFacts::spares(const Conduct& conduct, const symbolic::Place& place) const {
  const Field* field = trustsAnalyses_ && place.load == Opcode::nop && !conduct.hasOtherTargets
                           ? analyses_.effects.resolveField(place.field)
                           : nullptr;
  return field != nullptr && analyses_.values.summary().outlastsBarrier(*field, conduct.targets);
}

bool ProgramFacts::mayTouch(const Conduct& call, bool byWriting, const symbolic::Place& place,
                            Region array) const {
  const Field* field = place.load == Opcode::nop ? analyses_.effects.resolveField(place.field) : nullptr;
  return std::ranges::any_of(call.targets, [&](const Method* target) {
    const MethodSummary& summary = analyses_.effects.summaries().of(*target);
    const Locations& touched = byWriting ? summary.written : summary.read;
    return place.load == Opcode::nop ? touched.contains(field)
                                     : touched.overlaps(place.load, regions_[array], sites_);
  });
}

bool ProgramFacts::mayChangeWhatIsRead(const Conduct& writer, const Conduct& reader) const {
  const Summaries& summaries = analyses_.effects.summaries();
  return std::ranges::any_of(writer.targets, [&](const Method* writing) {
    return std::ranges::any_of(reader.targets, [&](const Method* reading) {
      return summaries.of(*reading).read.overlaps(summaries.of(*writing).written, sites_);
    });
  });
}

}  // namespace jopt
