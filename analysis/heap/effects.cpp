#include "analysis/heap/effects.h"

#include <algorithm>
#include <utility>

#include "analysis/heap/summaries.h"
#include "ir/checks.h"
#include "ir/ssa/element_index.h"

namespace jopt {
namespace {

bool isAllocationNode(const ssa::Node& node) {
  return node.is(Opcode::new_) || node.is(Opcode::newarray) || node.is(Opcode::anewarray) ||
         node.is(Opcode::multianewarray);
}

bool isPlainlyNotNull(const ssa::Function& function, ssa::Value value, const Semantics& semantics) {
  const ssa::Node& node = function[value];
  if (node.kind == ssa::NodeKind::Constant) return !function.isNull(value);
  if (node.kind != ssa::NodeKind::Parameter)
    return node.kind == ssa::NodeKind::Caught || isAllocationNode(node);
  // JOP calls a private method on null without complaint.
  const Method& method = *function.method;
  return node.immediate == 0 && !method.isStatic() &&
         (!method.isPrivate() || semantics.faultsAreExceptions());
}

/// A new object is neither another new one nor one that the method was given.
bool areDistinctObjects(const ssa::Function& function, ssa::Value first, ssa::Value second) {
  const auto isKnown = [](const ssa::Node& node) {
    return isAllocationNode(node) || node.kind == ssa::NodeKind::Parameter;
  };
  const ssa::Node& one = function[first];
  const ssa::Node& other = function[second];
  return first != second && isKnown(one) && isKnown(other) &&
         (isAllocationNode(one) || isAllocationNode(other));
}

/// Compares the locations that operations touch, none of which is a barrier.
class AccessComparison {
 public:
  AccessComparison(const Summaries& summaries, const ssa::Function& function)
      : summaries_(summaries), sites_(summaries.sites()), function_(function) {}

  /// Whether `writer` writes a location that `reader` reads. Each is a call or an access.
  bool clobbers(const ssa::Node& writer, const ssa::Node& reader) const {
    if (!isInvoke(writer.opcode)) {
      if (!isFieldStore(writer.opcode) && !isArrayStore(writer.opcode)) return false;
      return isInvoke(reader.opcode)
                 ? anyCallee(reader,
                             [&](const MethodSummary& callee) { return accesses(writer, callee.read); })
                 : mayBeSameLocation(writer, reader);
    }
    return anyCallee(writer, [&](const MethodSummary& writing) {
      if (!isInvoke(reader.opcode)) return accesses(reader, writing.written);
      return anyCallee(reader, [&](const MethodSummary& reading) {
        return reading.read.overlaps(writing.written, sites_);
      });
    });
  }

 private:
  bool anyCallee(const ssa::Node& call, const auto& test) const {
    const CallTargets& targets =
        summaries_.calls().targets(function_.method->owner, call.opcode, call.member());
    return std::ranges::any_of(targets.methods,
                               [&](const Method* target) { return test(summaries_.of(*target)); });
  }

  bool accesses(const ssa::Node& node, const Locations& locations) const {
    if (isFieldAccess(node.opcode)) return locations.contains(summaries_.resolve(node.member()).field);
    return locations.overlaps(arrayLoadFor(node.opcode), sites_.of(function_, node.operands[0]), sites_);
  }

  bool mayBeSameLocation(const ssa::Node& first, const ssa::Node& second) const {
    if (isFieldAccess(first.opcode) != isFieldAccess(second.opcode)) return false;
    if (isFieldAccess(first.opcode)) {
      if (first.member().name != second.member().name) return false;
      const Field* field = summaries_.resolve(first.member()).field;
      return field == summaries_.resolve(second.member()).field &&
             (field->isStatic() || !areDistinctObjects(function_, first.operands[0], second.operands[0]));
    }
    if (arrayLoadFor(first.opcode) != arrayLoadFor(second.opcode)) return false;
    const auto indexOf = [&](const ssa::Node& access) {
      return ElementIndex{access.operands[1]}.split(function_);
    };
    if (indexOf(first).isApartFrom(indexOf(second))) return false;
    if (first.operands[0] == second.operands[0]) return true;
    return !areDistinctObjects(function_, first.operands[0], second.operands[0]) &&
           sites_.mayAlias(sites_.of(function_, first.operands[0]), sites_.of(function_, second.operands[0]));
  }

  const Summaries& summaries_;
  const AllocationSites& sites_;
  const ssa::Function& function_;
};

}  // namespace

Effects::Effects(const CallGraph& calls) : summaries_(std::make_unique<Summaries>(calls)) {}
Effects::Effects(Effects&&) noexcept = default;
Effects& Effects::operator=(Effects&&) noexcept = default;
Effects::~Effects() = default;

Effect Effects::of(const ssa::Function& function, ssa::Value operation) const {
  const ssa::Node& node = function[operation];
  if (node.kind != ssa::NodeKind::Operation) return {};
  const Checks checks = checksOf(node.opcode);
  if (checks.divisor) {
    const ssa::Value divisor = node.operands[1];
    return {.throws = function.intConstant(divisor).value_or(0) == 0 &&
                      function.longConstant(divisor).value_or(0) == 0};
  }
  Effect effect = summaries_->ofInstruction(function.method->owner, node.opcode, node.symbolic);
  if (checks.null && !checks.bounds) {
    effect.throws |= !isPlainlyNotNull(function, node.operands[0], summaries_->calls().semantics());
  } else if (checks.bounds && summaries_->hasVolatileArrays()) {
    effect |= summaries_->ofElementAccess(node.opcode, sites().of(function, node.operands[0]));
  }
  return effect;
}

Effect Effects::of(const Method& method) const {
  return summaries_->of(method).effect;
}

bool Effects::mayClobber(const ssa::Function& function, ssa::Value writer, ssa::Value reader) const {
  const Effect writing = of(function, writer);
  if (!writing.writes) return false;
  const Effect reading = of(function, reader);
  if (!reading.reads) return false;
  return writing.barrier || reading.barrier ||
         AccessComparison(*summaries_, function).clobbers(function[writer], function[reader]);
}

bool Effects::mayCollect(const Effect& effect) const {
  return effect.allocates || (effect.barrier && summaries_->hasOtherThreads());
}

bool Effects::isVolatile(const Field& field) const {
  return summaries_->resolve(field.ref()).access.barrier;
}

bool Effects::changesUnseen(const Field& field) const {
  return summaries_->changesUnseen(field);
}

bool Effects::isVolatileArray(const ssa::Function& function, ssa::Value array) const {
  return summaries_->hasVolatileArrays() && isVolatileArray(sites().of(function, array));
}

bool Effects::isVolatileArray(const ArraySet& arrays) const {
  return summaries_->ofElementAccess(Opcode::iaload, arrays).barrier;
}

const ClassInitialisation& Effects::initialisation() const {
  return summaries_->initialisation();
}

void Effects::noteHelper(const Method& helper, const Method& source) {
  summaries_->noteHelper(helper, source);
}

const Field* Effects::resolveField(const MemberRef& field) const {
  return summaries_->resolve(field).field;
}

const AllocationSites& Effects::sites() const {
  return summaries_->sites();
}

}  // namespace jopt
