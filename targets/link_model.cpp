#include "targets/link_model.h"

#include <algorithm>

#include "support/error.h"
#include "targets/description/description.h"

namespace jopt {
namespace {

constexpr unsigned largestShortIndex = 255;

bool isSuperCall(const Program& program, Symbol owner, const Instruction& instruction) {
  if (instruction.opcode != Opcode::invokespecial) return false;
  const MemberRef& callee = instruction.member();
  return callee.name != "<init>" && callee.owner != owner && !callee.ownerIsInterface &&
         program.isSubtype(owner, callee.owner);
}

bool needsWidePrefix(const Instruction& instruction) {
  if (instruction.opcode == Opcode::iinc &&
      instruction.immediate != static_cast<std::int8_t>(instruction.immediate)) {
    return true;
  }
  return instruction.slot > largestShortIndex;
}

/// Only a class with hundreds of constants can need ldc_w, and few classes have as many instructions that
/// use one.
bool mayNeedLongIndices(const Class& owner) {
  std::size_t words = 0;
  for (const Method& method : owner.methods) {
    if (!method.code) continue;
    words += method.code->handlers.size();
    for (const Instruction& instruction : method.code->instructions) {
      const Opcode opcode = instruction.opcode;
      if (opcode == Opcode::ldc2_w) words += 2;
      if (opcode == Opcode::ldc || opcode >= Opcode::invokevirtual) ++words;
    }
  }
  return words > largestShortIndex;
}

}  // namespace

LinkedPool::LinkedPool(const Class& owner) {
  for (const Method& method : owner.methods) {
    if (!method.code) continue;
    for (const Instruction& instruction : method.code->instructions) {
      if (const auto entry = entryOf(instruction)) add(*entry);
    }
    for (const ExceptionHandler& handler : method.code->handlers) {
      if (!handler.catchType.empty()) add(ClassConstant{handler.catchType});
    }
  }
}

std::optional<LinkedPool::Entry> LinkedPool::entryOf(const Instruction& instruction) {
  if (isBetween(instruction.opcode, Opcode::ldc, Opcode::ldc2_w)) return instruction.constant();
  if (isInvoke(instruction.opcode)) return instruction.member();
  if (const auto* name = std::get_if<Symbol>(&instruction.symbolic)) return ClassConstant{*name};
  return std::nullopt;
}

void LinkedPool::add(const Entry& entry) {
  if (!indices_.emplace(entry, words_ + 1).second) return;
  entries_.push_back(entry);
  const auto* constant = std::get_if<Constant>(&entry);
  words_ += constant ? wordsOf(typeOf(*constant)) : 1;
}

std::size_t LinkedPool::Hash::operator()(const Entry& entry) const {
  const auto* constant = std::get_if<Constant>(&entry);
  return constant ? hashOf(*constant) : std::hash<MemberRef>()(std::get<MemberRef>(entry));
}

const LinkedCode& LinkModel::linked(const Method& method) const {
  ensure(method.code != nullptr, "only a method with code is linked");
  const std::scoped_lock lock(mutex_);
  if (const auto known = linked_.find({&method, method.code}); known != linked_.end()) return known->second;

  // The pool is worth numbering only once, so the whole class is linked with it.
  const Class* owner = program_.findClass(method.owner);
  if (target_.hasImages() && owner && mayNeedLongIndices(*owner)) {
    const LinkedPool pool(*owner);
    for (const Method& each : owner->methods) {
      if (each.code) linked_.try_emplace({&each, each.code}, layOut(each.owner, *each.code, &pool));
    }
    if (const auto known = linked_.find({&method, method.code}); known != linked_.end()) return known->second;
  }
  return linked_[{&method, method.code}] = linkTrial(method.owner, *method.code);
}

LinkedCode LinkModel::linkTrial(Symbol owner, const Code& code) const {
  return layOut(owner, code, nullptr);
}

MachineOpcode LinkModel::opcodeOf(Symbol owner, const Instruction& instruction) const {
  constexpr MachineOpcode wide = machineOpcode(Opcode::wide);
  if (needsWidePrefix(instruction) && !target_.implements(wide)) return wide;
  return rewrittenOpcode(program_, target_.description().rewrites, owner, instruction);
}

LinkedCode LinkModel::layOut(Symbol owner, const Code& code, const LinkedPool* pool) const {
  LinkedCode result;
  result.instructions.reserve(code.instructions.size());
  for (const Instruction& instruction : code.instructions) {
    MachineOpcode opcode = opcodeOf(owner, instruction);
    unsigned size = encodedSize(instruction, result.bytes);
    if (instruction.opcode == Opcode::invokestatic && opcode != machineOpcode(Opcode::invokestatic)) size = 1;
    if (instruction.opcode == Opcode::ldc && pool &&
        pool->indexOf(instruction.constant()) > largestShortIndex) {
      opcode = machineOpcode(Opcode::ldc_w);
      size = 3;
    }
    result.instructions.push_back({opcode, result.bytes});
    result.bytes += size;
  }
  return result;
}

MachineOpcode rewrittenOpcode(const Program& program, const Rewrites& rewrites, Symbol owner,
                              const Instruction& instruction) {
  if (rewrites.superCall != 0 && isSuperCall(program, owner, instruction)) return rewrites.superCall;
  return rewrites.opcodeOf(instruction);
}

}  // namespace jopt
