// Reuses loads and forwards stores. For each load, a search backwards along all paths for an access to the
// same address, translating the address through phis on the way. Over a back edge that finds the previous
// iteration's value, so the one search also hoists invariant loads, holds fields in locals, and reuses a[i +
// 1] as the next a[i].
//
//     p.count = x;          becomes    p.count = x;
//     return p.count + 1;              return x + 1;

#include <algorithm>
#include <map>

#include "analysis/values/domain/open_checks.h"
#include "ir/editing/comparison.h"
#include "ir/editing/editing.h"
#include "ir/ssa/frequency.h"
#include "optimizer/cleanup/address.h"
#include "optimizer/cleanup/passes.h"

namespace jopt {
namespace {

/// What a store of this width can keep, where that is less than an int.
std::optional<Range> storedRange(const HeapAddress& address) {
  const char kind = address.field ? address.field->descriptor.view().front() : ' ';
  // bastore also serves boolean arrays, which keep one bit.
  if (kind == 'Z' || address.load == Opcode::baload) return Range{0, 1};
  if (kind == 'B') return Range{INT8_MIN, INT8_MAX};
  if (kind == 'C' || address.load == Opcode::caload) return Range{0, UINT16_MAX};
  if (kind == 'S' || address.load == Opcode::saload) return Range{INT16_MIN, INT16_MAX};
  return std::nullopt;
}

class LoadReuse {
 public:
  LoadReuse(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context, bool addsLoads)
      : function_(function),
        original_(function),
        flow_(flow),
        context_(context),
        accesses_(function, flow.order, context) {
    if (addsLoads && !flow.loops.loops().empty()) frequencies_ = blockFrequencies(function, flow);
    addProbes();
  }

  bool run() {
    bool changed = false;
    for (const ssa::BlockId block : flow_.order) {
      const std::vector<ssa::Value>& body = original_.blocks[block].body;
      for (std::size_t position = 0; position < body.size(); ++position) {
        // A stated range would go with its load.
        const ssa::Node& node = original_[body[position]];
        if (!accesses_.addresses[body[position]] || isMemoryStore(node.opcode) || node.stated != 0) continue;
        const ssa::Value known = findValue(block, position);
        if (known == ssa::noValue) continue;
        substitution_.replace(body[position], known);
        changed = true;
      }
    }
    substitution_.applyTo(function_);
    for (const ssa::BlockId block : flow_.order)
      eraseFromBody(function_.blocks[block], [&](ssa::Value value) { return substitution_.replaces(value); });
    return changed;
  }

 private:
  /// What a path brings to a block: a value, a load to add in `block`, or whatever reaches the start of
  /// `block`.
  struct Source {
    enum class Kind { Known, Added, Earlier, Unknown } kind;
    ssa::Value value = ssa::noValue;
    ssa::BlockId block = ssa::noBlock;
    HeapAddress address;
  };

  /// A block at whose start the value is needed.
  struct Demand {
    HeapAddress address;
    std::vector<std::pair<ssa::Edge*, Source>> sources;
    ssa::Value value = ssa::noValue;
  };

  /// Effects tells a[i] from b[i + 1], which holds only within one iteration. So it is asked about any index.
  void addProbes() {
    probes_.resize(original_.nodes.size());
    const ssa::Value anyIndex = original_.add({.kind = ssa::NodeKind::Phi, .type = Type::Int});
    for (ssa::Value value = 0; value < probes_.size(); ++value) {
      probes_[value] = value;
      if (!accesses_.addresses[value] || !isArrayLoad(original_[value].opcode)) continue;
      probes_[value] = original_.add(original_[value]);
      original_[probes_[value]].operands[1] = anyIndex;
    }
  }

  const FunctionValues& values() {
    if (!values_) values_.emplace(original_, flow_, &context_.values);
    return *values_;
  }

  /// Sees through the loads that have been replaced so far, but not to the values that this pass made.
  HeapAddress current(HeapAddress address) const {
    for (ssa::Value* part : {&address.object, &address.index.base}) {
      if (*part != ssa::noValue && substitution_.resolve(*part) < probes_.size())
        *part = substitution_.resolve(*part);
    }
    return address;
  }

  ssa::Value findValue(ssa::BlockId block, std::size_t position) {
    load_ = original_.blocks[block].body[position];
    loadBlock_ = block;
    budget_ = 600;
    const Source local = scan(block, position, current(*accesses_.addresses[load_]), false);
    if (local.kind != Source::Kind::Earlier) return local.value;

    demands_.clear();
    demands_[block].address = local.address;
    for (std::vector<ssa::BlockId> pending{block}; !pending.empty();) {
      const ssa::BlockId next = pending.back();
      pending.pop_back();
      if (next == ssa::entryBlock || !followEdgesInto(next, pending)) return ssa::noValue;
    }
    return satisfyDemands();
  }

  bool followEdgesInto(ssa::BlockId block, std::vector<ssa::BlockId>& pending) {
    for (const ssa::BlockId predecessor : flow_.graph.predecessors(block)) {
      const std::vector<ssa::Edge>& edges = original_.blocks[predecessor].exit.edges;
      for (std::size_t i = 0; i < edges.size(); ++i) {
        if (edges[i].target != block) continue;
        const HeapAddress address = translate(demands_[block].address, edges[i]);
        const Source source =
            canAddLoad(predecessor, block, address)
                ? Source{Source::Kind::Added, ssa::noValue, predecessor, address}
                : scan(predecessor, original_.blocks[predecessor].body.size(), address, edges[i].exceptional);
        if (source.kind == Source::Kind::Unknown) return false;
        if (source.kind == Source::Kind::Earlier) {
          const auto [demand, isNew] = demands_.try_emplace(predecessor, Demand{source.address});
          if (isNew) pending.push_back(predecessor);
          if (demand->second.address != source.address) return false;
        }
        demands_[block].sources.emplace_back(&function_.blocks[predecessor].exit.edges[i], source);
      }
    }
    return true;
  }

  HeapAddress translate(HeapAddress address, const ssa::Edge& edge) const {
    address.object = throughEdge(original_, edge, address.object);
    address.index.base = throughEdge(original_, edge, address.index.base);
    address.index = address.index.split(original_);
    return current(address);
  }

  Source scan(ssa::BlockId block, std::size_t end, const HeapAddress& address, bool lastOneThrew) {
    const std::vector<ssa::Value>& body = original_.blocks[block].body;
    for (std::size_t position = end; position-- > 0;) {
      const ssa::Value value = body[position];
      const Effect& effect = accesses_.effects[value];
      if (--budget_ < 0 || address.uses(value)) return {Source::Kind::Unknown};
      if (effect.barrier) {
        if (address.field != nullptr && !effect.readsClock &&
            context_.outlasts(*address.field, original_, value))
          continue;
        return {Source::Kind::Unknown};
      }
      const std::optional<HeapAddress>& other = accesses_.addresses[value];
      if (other && lastOneThrew && value == guardedNode(original_.blocks[block])) continue;
      if (other && current(*other) == address)
        return effect.writes ? forwarded(value, address) : Source{Source::Kind::Known, value};
      const bool isApart = other && current(*other).isApartFrom(address);
      if (effect.writes && !isApart && context_.effects.mayClobber(original_, value, probes_[load_]))
        return {Source::Kind::Unknown};
    }
    return {Source::Kind::Earlier, ssa::noValue, block, address};
  }

  /// The verifier knows less of what goes into an array of references than of what comes out.
  Source forwarded(ssa::Value store, const HeapAddress& address) {
    const ssa::Value stored = original_[store].operands.back();
    const std::optional<Range> kept = storedRange(address);
    if (address.load == Opcode::aaload ||
        (kept && !values().of(stored).range.isWithin(kept->low, kept->high)))
      return {Source::Kind::Unknown};
    return {Source::Kind::Known, stored};
  }

  bool canAddLoad(ssa::BlockId preheader, ssa::BlockId header, const HeapAddress& address) {
    const LoopId loop = flow_.loops.loopHeadedBy(header);
    if (frequencies_.empty() || loop == noLoop || !flow_.loops.contains(loop, loadBlock_)) return false;
    if (preheaderOf(original_, flow_, loop) != preheader ||
        frequencies_[loadBlock_] < 1.5 * frequencies_[preheader])
      return false;
    if (header == loadBlock_ && wouldFaultFirst()) return true;
    // A stated range holds only at the reads that the program makes.
    if (address.field && std::ranges::count(context_.program.memberFacts().fields, address.field->ref(),
                                            &FieldRange::field) > 0)
      return false;
    if (address.object == ssa::noValue) return true;
    const ValueInfo object = values().at(address.object, preheader);
    if (address.field) return !object.maybeNull;
    const auto [base, offset] = address.index;
    const Range index = base == ssa::noValue ? Range{0, 0} : values().at(base, preheader).range;
    return index.isWithin(INT32_MIN, INT32_MAX) &&
           isInBounds(object, {index.low + offset, index.high + offset});
  }

  /// Whether nothing that can be observed precedes the load in its block, so that a fault of it may as well
  /// come sooner.
  bool wouldFaultFirst() const {
    const ssa::Block& block = original_.blocks[loadBlock_];
    const auto firstObservable = std::ranges::find_if(block.body, [&](ssa::Value value) {
      return value == load_ || (accesses_.effects[value].isObservable() && !substitution_.replaces(value));
    });
    return *firstObservable == load_ && guardedNode(block) != load_ && !original_[load_].cannotFault;
  }

  ssa::Value addLoad(ssa::BlockId block, const HeapAddress& address) {
    ssa::Node load = original_[load_];
    load.cannotFault = false;
    std::vector<ssa::Value>& body = function_.blocks[block].body;
    if (address.object != ssa::noValue) load.operands[0] = address.object;
    if (!address.field) {
      const ssa::Value offset = function_.constant(address.index.offset);
      load.operands[1] = address.index.base == ssa::noValue
                             ? offset
                             : ssa::Appender(function_, body, load.origin)(Opcode::iadd, Type::Int,
                                                                           {address.index.base, offset});
    }
    return body.emplace_back(function_.add(std::move(load)));
  }

  ssa::Value valueOf(Source source) {
    while (source.kind == Source::Kind::Earlier && demands_[source.block].value == ssa::noValue)
      source = demands_[source.block].sources.front().second;
    if (source.kind == Source::Kind::Earlier) return demands_[source.block].value;
    return source.kind == Source::Kind::Added ? addLoad(source.block, source.address) : source.value;
  }

  ssa::Value satisfyDemands() {
    for (auto& [block, demand] : demands_) {
      if (demand.sources.size() > 1) demand.value = function_.addPhi(block, original_[load_].type);
    }
    for (auto& [block, demand] : demands_) {
      if (demand.value == ssa::noValue) continue;
      for (const auto& [edge, source] : demand.sources) edge->arguments.push_back(valueOf(source));
    }
    return valueOf({Source::Kind::Earlier, ssa::noValue, loadBlock_});
  }

  ssa::Function& function_;
  ssa::Function original_;  ///< What is searched and analysed, while `function_` gains phis and loads.
  const ssa::ControlFlow& flow_;
  const Context& context_;
  const Accesses accesses_;
  std::vector<ssa::Value> probes_;  ///< For each load, the one to ask Effects about.
  std::vector<double> frequencies_;
  std::optional<FunctionValues> values_;
  ssa::Substitution substitution_;

  ssa::Value load_ = ssa::noValue;
  ssa::BlockId loadBlock_ = ssa::noBlock;
  std::map<ssa::BlockId, Demand> demands_;
  int budget_ = 0;
};

}  // namespace

bool reuseLoads(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context,
                bool addsLoads) {
  return LoadReuse(function, flow, context, addsLoads).run();
}

}  // namespace jopt
