#include "analysis/heap/sharing.h"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "analysis/calls/threads.h"
#include "ir/ssa/builder.h"

namespace jopt {
namespace {

/// Which threads touch a location.
struct ThreadUse {
  const Thread* thread = nullptr;
  bool isByMany = false;
  bool isWritten = false;

  ThreadUse& operator+=(const ThreadUse& other) {
    isByMany |= other.isByMany || (thread && other.thread && thread != other.thread);
    isWritten |= other.isWritten;
    if (!thread) thread = other.thread;
    return *this;
  }
  bool isShared() const { return isByMany && isWritten; }
};

/// Finds the stores of a constructor to its own object, where no other thread can have that object yet.
class UnpublishedStores {
 public:
  explicit UnpublishedStores(const Program& program) : program_(program) {}

  bool contains(const Method& method, InstructionIndex store) {
    if (!method.isConstructor()) return false;
    const Stores& stores = storesOf(method);
    return stores && std::ranges::count(*stores, store) != 0;
  }

 private:
  /// Empty if the constructor lets its object out.
  using Stores = std::optional<std::vector<InstructionIndex>>;

  const Stores& storesOf(const Method& constructor) {
    const auto [known, isNew] = stores_.try_emplace(&constructor);
    Stores& stores = known->second;
    if (isNew) stores = findStores(constructor);
    return stores;
  }

  Stores findStores(const Method& constructor) {
    std::vector<InstructionIndex> stores;
    if (isObjectConstructor(constructor)) return stores;
    const auto function = constructor.code ? ssa::build(constructor, *constructor.code) : std::nullopt;
    if (!function) return std::nullopt;
    const ssa::Value self = function->parameters[0];
    int otherUses = 0;
    for (ssa::BlockId block = 0; block < function->blocks.size(); ++block) {
      ssa::forEachUse(*function, block, [&](ssa::Value used) { otherUses += used == self ? 1 : 0; });
      for (const ssa::Value value : function->blocks[block].body) {
        const ssa::Node& node = (*function)[value];
        if (node.operands.empty() || node.operands[0] != self) continue;
        if (isFieldAccess(node.opcode) && !node.is(Opcode::putstatic)) --otherUses;
        if (node.is(Opcode::putfield)) stores.push_back(node.instruction);
        if (node.is(Opcode::invokespecial) && keepsItsObject(node.member())) --otherUses;
      }
    }
    return otherUses == 0 ? Stores(std::move(stores)) : std::nullopt;
  }

  bool keepsItsObject(const MemberRef& named) {
    const Method* callee = program_.resolveMethod(named);
    return callee && callee->isConstructor() && storesOf(*callee);
  }

  const Program& program_;
  std::unordered_map<const Method*, Stores> stores_;
};

struct ThreadUses {
  ThreadUses(const CallGraph& calls, const AllocationSites& allocationSites)
      : program(calls.program()), sites(allocationSites), unpublished(program), arrays(sites.size()) {}

  void add(const Method& method, const Thread& thread) {
    const auto use = [&](bool writes) { return ThreadUse{&thread, thread.runsBesideItself, writes}; };
    const std::vector<Instruction>& instructions = method.code->instructions;
    for (InstructionIndex at = 0; at < instructions.size(); ++at) {
      const Opcode opcode = instructions[at].opcode;
      const Field* field = isFieldAccess(opcode) ? program.resolveField(instructions[at].member()) : nullptr;
      if (!field || (opcode == Opcode::putfield && unpublished.contains(method, at))) continue;
      fields[field] += use(opcode == Opcode::putfield || opcode == Opcode::putstatic);
    }
    for (const ArrayAccess& access : sites.accessesOf(method)) {
      for (const SiteId site : access.arrays.sites) arrays[site] += use(access.writes);
      if (access.arrays.foreign) foreignArrays += use(access.writes);
    }
    if (sites.storesAnywhere(method)) anywhere += use(true);
  }

  /// With the stores that may hit any location, if it is used at all.
  bool isShared(ThreadUse use) const { return use.thread && (use += anywhere).isShared(); }

  const Program& program;
  const AllocationSites& sites;
  UnpublishedStores unpublished;
  std::unordered_map<const Field*, ThreadUse> fields;
  std::vector<ThreadUse> arrays;  ///< By site.
  ThreadUse foreignArrays;
  ThreadUse anywhere;
};

}  // namespace

Sharing::Sharing(const CallGraph& calls, const AllocationSites& sites) : sites_(sites.size()) {
  if (!calls.semantics().sharesPlainFields()) return;
  const std::vector<Thread> threads = findThreads(calls);
  hasOtherThreads_ = std::ranges::any_of(threads, [&](const Thread& thread) {
    return thread.body ? !calls.semantics().isRuntimeClass(thread.body->owner)
                       : thread.kind == Thread::Kind::Unseen;
  });
  hasThreadsAtBoot_ = threads.back().kind == Thread::Kind::Unseen ||
                      std::ranges::any_of(threads.front().methods, &Method::isClassInitialiser);
  if (threads.size() == 1 && !sites.lendsArrays()) return;
  ThreadUses uses(calls, sites);
  for (const Thread& thread : threads) {
    for (const Method* method : thread.methods) uses.add(*method, thread);
  }
  const ThreadUse unseenStores{&threads.back(), true, true};
  const bool hasUnseenThreads = threads.back().kind == Thread::Kind::Unseen;
  if (hasUnseenThreads || sites.lendsArrays()) uses.foreignArrays += unseenStores;
  for (auto& [field, use] : uses.fields) {
    if (hasUnseenThreads && calls.isUsedFromOutside(*field))
      use += {&threads.back(), true, !field->flags.has(Flag::Final)};
  }

  for (const auto& [field, use] : uses.fields) {
    if (uses.isShared(use)) fields_.insert(field);
  }
  areForeignArraysShared_ = uses.isShared(uses.foreignArrays);
  for (SiteId site = 0; site < sites.size(); ++site) {
    if (sites.hasEscaped(site)) uses.arrays[site] += uses.foreignArrays;
    sites_[site] = uses.isShared(uses.arrays[site]);
    areForeignArraysShared_ |= sites_[site] && sites.hasEscaped(site);
    isAnyArrayShared_ |= sites_[site];
  }
}

bool Sharing::isShared(const ArraySet& arrays) const {
  return (arrays.any && isAnyArrayShared_) || (arrays.foreign && areForeignArraysShared_) ||
         std::ranges::any_of(arrays.sites, [&](SiteId site) { return sites_[site]; });
}

}  // namespace jopt
