#include "analysis/heap/allocation_sites.h"

#include <algorithm>

#include "analysis/heap/site_tables.h"
#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

const ArraySet noArrays;
const ArraySet unknownArrays = ArraySet::unknown();

bool haveCommonSite(const ArraySet& first, const ArraySet& second) {
  return std::ranges::any_of(first.sites,
                             [&](SiteId site) { return std::ranges::binary_search(second.sites, site); });
}

}  // namespace

/// Follows a value back to the places that the tables know.
class AllocationSites::Query {
 public:
  Query(const AllocationSites& sites, const ssa::Function& function)
      : sites_(sites), tables_(*sites.tables_), function_(function) {}

  /// `depth` is how many element loads lie between the value and the one that was asked about.
  void follow(ssa::Value value, unsigned depth) {
    const ssa::Node& node = function_[value];
    if (node.type != Type::Reference) return;
    switch (node.kind) {
      case ssa::NodeKind::Parameter: return add(sites_.ofParameter(*function_.method, node.immediate), depth);
      case ssa::NodeKind::Phi: return followPhi(value, depth);
      case ssa::NodeKind::Operation: return followOperation(node, depth);
      default: return;
    }
  }

  ArraySet result;

 private:
  void add(const ArraySet& arrays, unsigned depth) {
    if (depth == 0) {
      result.add(arrays);
    } else {
      add(sites_.ofElements(arrays), depth - 1);
    }
  }

  void followPhi(ssa::Value phi, unsigned depth) {
    constexpr std::size_t mostPhis = 32;
    if (std::ranges::count(phisSeen_, std::pair(phi, depth)) != 0) return;
    if (phisSeen_.size() == mostPhis) return add(unknownArrays, 0);
    phisSeen_.emplace_back(phi, depth);
    for (const ssa::Block& block : function_.blocks) {
      for (const ssa::Edge& edge : block.exit.edges) {
        if (edge.arguments.empty()) continue;
        const std::vector<ssa::Value>& phis = function_.blocks[edge.target].phis;
        const std::size_t position = std::ranges::find(phis, phi) - phis.begin();
        if (position < std::min(phis.size(), edge.arguments.size())) follow(edge.arguments[position], depth);
      }
    }
  }

  void followOperation(const ssa::Node& node, unsigned depth) {
    if (node.is(Opcode::new_)) return;
    if (node.is(Opcode::checkcast) || node.is(ssa::copyOpcode)) return follow(node.operands[0], depth);
    if (node.is(Opcode::aaload)) return follow(node.operands[0], depth + 1);
    if (isFieldAccess(node.opcode)) return add(arraysInField(node.member()), depth);
    if (isInvoke(node.opcode)) return followCall(node, depth);
    if (node.is(Opcode::invokedynamic) || isPush(node.opcode))
      return add(tables_.flow[ArrayFlow::outside], depth);
    const Symbol arrayClass = allocatedArrayClass(node);
    add(arrayClass.empty() ? unknownArrays : arraysMadeAt(node.origin, arrayClass), depth);
  }

  void followCall(const ssa::Node& call, unsigned depth) {
    if (!canHoldArray(signatureOf(call.member().descriptor).result)) return;
    tables_.forEachResult(
        function_.method->owner, call,
        [&](ArrayFlow::Variable variable) { add(tables_.flow[variable], depth); },
        [&](const ArraySet& arrays) { add(arrays, depth); },
        [&](ssa::Value operand) { follow(operand, depth); });
  }

  const ArraySet& arraysInField(const MemberRef& named) const {
    if (const auto found = tables_.fields.find(named); found != tables_.fields.end()) {
      return tables_.flow[found->second];
    }
    if (!canHoldArray(named.descriptor)) return noArrays;
    const Field* field = tables_.calls.program().resolveField(named);
    return field ? sites_.ofField(*field) : unknownArrays;
  }

  const ArraySet& arraysMadeAt(Origin origin, Symbol arrayClass) const {
    const auto lines =
        origin.known() ? tables_.sitesByOrigin.find(origin.method()) : tables_.sitesByOrigin.end();
    if (lines == tables_.sitesByOrigin.end()) return unknownArrays;
    for (const Tables::SitesOfLine& known : lines->second) {
      if (known.line == origin.line() && known.arrayClass == arrayClass) return known.arrays;
    }
    return unknownArrays;
  }

  const AllocationSites& sites_;
  const Tables& tables_;
  const ssa::Function& function_;
  boost::container::small_vector<std::pair<ssa::Value, unsigned>, 4> phisSeen_;
};

AllocationSites::AllocationSites(const CallGraph& calls) : tables_(std::make_unique<Tables>(calls)) {}
AllocationSites::AllocationSites(AllocationSites&&) noexcept = default;
AllocationSites::~AllocationSites() = default;

std::size_t AllocationSites::size() const {
  return tables_->sites.size();
}

const AllocationSite& AllocationSites::operator[](SiteId site) const {
  return tables_->sites[site];
}

bool AllocationSites::hasEscaped(SiteId site) const {
  return tables_->flow.hasEscaped(site);
}

ArraySet AllocationSites::of(const ssa::Function& function, ssa::Value value) const {
  Query query(*this, function);
  query.follow(value, 0);
  return std::move(query.result);
}

const ArraySet& AllocationSites::ofField(const Field& field) const {
  const auto found = tables_->fields.find(field.ref());
  if (found != tables_->fields.end()) return tables_->flow[found->second];
  return canHoldArray(field.descriptor) ? unknownArrays : noArrays;
}

const ArraySet& AllocationSites::ofParameter(const Method& method, unsigned position) const {
  const Tables::MethodVariables* variables = tables_->find(method);
  if (!variables || position >= variables->parameters.size()) return unknownArrays;
  return tables_->flow[variables->parameters[position]];
}

ArraySet AllocationSites::ofElements(const ArraySet& arrays) const {
  ArraySet elements{.foreign = arrays.foreign, .any = arrays.any};
  for (const SiteId site : arrays.sites) elements.add(tables_->flow[tables_->flow.elementsOf(site)]);
  return elements;
}

bool AllocationSites::mayAlias(const ArraySet& first, const ArraySet& second) const {
  if (first.any || second.any || (mayBeDevice(first) && mayBeDevice(second))) return true;
  const auto mayBeForeign = [&](const ArraySet& arrays) {
    return arrays.foreign || std::ranges::any_of(arrays.sites, [&](SiteId site) { return hasEscaped(site); });
  };
  return (first.foreign && mayBeForeign(second)) || (second.foreign && mayBeForeign(first)) ||
         haveCommonSite(first, second);
}

bool AllocationSites::mayBeDevice(const ArraySet& arrays) const {
  return arrays.device || (arrays.foreign && tables_->flow.hasDeviceEscaped()) ||
         (arrays.any && tables_->hasDevices);
}

std::span<const ArrayAccess> AllocationSites::accessesOf(const Method& method) const {
  if (const Tables::MethodVariables* variables = tables_->find(method)) return variables->accesses;
  return {};
}

bool AllocationSites::storesAnywhere(const Method& method) const {
  const Tables::MethodVariables* variables = tables_->find(method);
  return variables && variables->storesAnywhere;
}

bool AllocationSites::hasStoresAnywhere() const {
  return tables_->hasStoresAnywhere;
}

bool AllocationSites::lendsArrays() const {
  return std::ranges::any_of(tables_->addressesTaken,
                             [&](Tables::Variable taken) { return !tables_->flow[taken].isEmpty(); });
}

bool AllocationSites::lendsObjects() const {
  return tables_->followsAddresses &&
         std::ranges::any_of(tables_->addressesTaken,
                             [&](Tables::Variable taken) { return tables_->flow[taken].isEmpty(); });
}

}  // namespace jopt
