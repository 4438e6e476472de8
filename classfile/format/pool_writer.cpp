#include "classfile/format/pool_writer.h"

#include <algorithm>

#include "support/overloaded.h"

namespace jopt {
namespace {

/// A tag and the low `size` bytes of `value`.
std::string encodedPoolEntry(PoolTag tag, unsigned size, std::uint64_t value) {
  ByteWriter entry;
  entry.u1(static_cast<unsigned>(tag));
  while (size-- > 0) entry.u1(value >> (8 * size));
  return entry.bytes();
}

}  // namespace

LdcConstants::LdcConstants(const Class& type) {
  std::unordered_map<Constant, unsigned, Hash> uses;
  for (const Method& method : type.methods) {
    if (!method.code) continue;
    for (const Instruction& instruction : method.code->instructions) {
      if (instruction.opcode == Opcode::ldc && ++uses[instruction.constant()] == 1)
        constants_.push_back(instruction.constant());
    }
  }
  if (constants_.size() > UINT8_MAX) {
    std::ranges::stable_sort(constants_, std::greater(),
                             [&](const Constant& constant) { return uses.at(constant); });
  }
  for (const Constant& constant : constants_) indices_.emplace(constant, indices_.size() + 1);
}

PoolWriter::PoolWriter(const LdcConstants& first) : entries_(first.inOrder().size() + 1) {
  for (const Constant& constant : first.inOrder()) {
    const std::string entry = entryFor(constant);
    entries_[first.indexOf(constant)] = entry;
    indices_.emplace(entry, first.indexOf(constant));
  }
}

unsigned PoolWriter::add(const std::string& entry) {
  const auto [known, isNew] = indices_.try_emplace(entry, entries_.size());
  if (!isNew) return known->second;
  entries_.push_back(entry);
  const auto tag = static_cast<PoolTag>(entry.front());
  if (tag == PoolTag::Long || tag == PoolTag::Double) entries_.emplace_back();
  if (entries_.size() > UINT16_MAX)
    throw DemandNotMet("its constant pool would have more than 65535 entries");
  return known->second;
}

unsigned PoolWriter::text(Symbol text) {
  const std::size_t length = text.view().size();
  if (length > UINT16_MAX) throw DemandNotMet("a text would be too long for its constant pool");
  unsigned& index = textIndices_[text];
  if (index == 0) index = add(encodedPoolEntry(PoolTag::Utf8, 2, length).append(text.view()));
  return index;
}

unsigned PoolWriter::className(Symbol name) {
  return add(encodedPoolEntry(PoolTag::Class, 2, text(name)));
}

unsigned PoolWriter::nameAndType(Symbol name, Symbol descriptor) {
  const unsigned nameIndex = text(name);
  return add(encodedPoolEntry(PoolTag::NameAndType, 4, nameIndex << 16 | text(descriptor)));
}

unsigned PoolWriter::member(const MemberRef& member) {
  const PoolTag methodTag = member.ownerIsInterface ? PoolTag::InterfaceMethod : PoolTag::Method;
  const PoolTag tag = member.descriptor.view().starts_with('(') ? methodTag : PoolTag::Field;
  const unsigned owner = className(member.owner);
  return add(encodedPoolEntry(tag, 4, owner << 16 | nameAndType(member.name, member.descriptor)));
}

unsigned PoolWriter::constant(const Constant& constant) {
  return add(entryFor(constant));
}

unsigned PoolWriter::callSite(const DynamicRef& callSite) {
  return add(entryFor(PoolTag::InvokeDynamic, callSite));
}

std::string PoolWriter::entryFor(const Constant& constant) {
  return std::visit(
      Overloaded{[](NullConstant) -> std::string { internalFault("null is in no constant pool"); },
                 [](std::int32_t value) { return encodedPoolEntry(PoolTag::Integer, 4, value); },
                 [](std::int64_t value) { return encodedPoolEntry(PoolTag::Long, 8, value); },
                 [](FloatConstant value) { return encodedPoolEntry(PoolTag::Float, 4, value.bits); },
                 [](DoubleConstant value) { return encodedPoolEntry(PoolTag::Double, 8, value.bits); },
                 [&](StringConstant value) { return encodedPoolEntry(PoolTag::String, 2, text(value.text)); },
                 [&](ClassConstant value) { return encodedPoolEntry(PoolTag::Class, 2, text(value.name)); },
                 [&](MethodTypeConstant value) {
                   return encodedPoolEntry(PoolTag::MethodType, 2, text(value.descriptor));
                 },
                 [&](const MethodHandleConstant& value) {
                   return encodedPoolEntry(PoolTag::MethodHandle, 3,
                                           static_cast<unsigned>(value.kind) << 16 | member(value.member));
                 },
                 [&](const Shared<DynamicRef>& value) { return entryFor(PoolTag::Dynamic, *value); }},
      constant);
}

std::string PoolWriter::entryFor(PoolTag tag, const DynamicRef& dynamic) {
  ByteWriter method;
  method.u2(constant(dynamic.bootstrap));
  method.count(dynamic.arguments.size());
  for (const Constant& argument : dynamic.arguments) method.u2(constant(argument));
  const auto [known, isNew] = bootstrapIndices_.try_emplace(method.bytes(), bootstrapIndices_.size());
  if (isNew) bootstrapMethods_.append(method.bytes());
  return encodedPoolEntry(tag, 4, known->second << 16 | nameAndType(dynamic.name, dynamic.descriptor));
}

bool PoolWriter::mentions(Symbol name) const {
  return std::ranges::any_of(
      entries_, [&](const std::string& entry) { return entry.find(name.view()) != std::string::npos; });
}

void PoolWriter::writeBootstrapMethods(ByteWriter& out) const {
  out.count(bootstrapIndices_.size());
  out.append(bootstrapMethods_.bytes());
}

void PoolWriter::write(ByteWriter& out) const {
  out.count(entries_.size());
  for (const std::string& entry : entries_) out.append(entry);
}

void AttributeTableWriter::add(const Attributes& passedOn) {
  const Overloaded indexOf{[&](Symbol text) { return pool_.text(text); },
                           [&](const Constant& constant) { return pool_.constant(constant); }};
  for (const Shared<Attribute>& attribute : passedOn) {
    add(attribute->name.view(), [&](ByteWriter& out) {
      out.append(attribute->content);
      for (const Attribute::Reference& reference : attribute->references)
        out.patchU2(reference.offset, std::visit(indexOf, reference.entry));
    });
  }
}

void AttributeTableWriter::write(ByteWriter& out) const {
  out.count(count_);
  out.append(table_.bytes());
}

}  // namespace jopt
