#include "targets/linker/layout.h"

#include <algorithm>
#include <span>

#include "classfile/model/descriptor.h"
#include "targets/linker/initialiser_parts.h"

namespace jopt {
namespace {

bool isDispatched(const Method& method) {
  return !method.isStatic() && !method.isPrivate() && !method.isConstructor();
}

}  // namespace

std::optional<unsigned> ClassLayout::slotOf(Symbol name, Symbol descriptor) const {
  for (unsigned slot = table.size(); slot-- > 0;) {
    if (table[slot]->name == name && table[slot]->descriptor == descriptor) return slot;
  }
  return std::nullopt;
}

unsigned ClassLayout::indexOf(const Substitute& substitute) const {
  return pool.words() + 1 + (std::ranges::find(substitutes, substitute) - substitutes.begin());
}

ImageLayout::ImageLayout(const Program& program, const Target& target,
                         const std::vector<const Class*>& classes)
    : program_(program), target_(target), model_(program, target) {
  for (const Class* type : classes) add(*type);

  placeStatics(false);
  references_ = take(spillWords_);
  placeStatics(true);
  staticsEnd_ = next_;
  placeCode();
  pointers_ = take(layout::InitialiserCount + 1 + initialiserCount_);
  for (auto& [text, address] : strings_) address = take(stringHeaderWords + charactersOf(text).size());
  for (ClassLayout& owner : classes_) placeClass(owner);
}

const ClassLayout* ImageLayout::add(const Class& type) {
  if (const ClassLayout* known = find(type.name)) return known;
  const Class* superclass = type.isInterface() ? nullptr : program_.superclassOf(type);
  const ClassLayout* inherited = superclass ? add(*superclass) : nullptr;

  ClassLayout& owner = classes_.emplace_back(type);
  byName_[type.name] = &owner;
  owner.superclass = inherited;
  if (type.isInterface()) owner.interfaceNumber = ++interfaceCount_;
  for (const Method& method : type.methods) {
    if (!target_.semantics().intrinsic(method.ref())) addMethod(owner, method);
  }
  for (MethodLayout& method : owner.methods) {
    byMethod_[method.method] = &method;
    addSubstitutes(owner, method);
  }
  fillTable(owner);
  placeInstanceFields(owner);
  noteConstants(owner);
  return &owner;
}

void ImageLayout::addMethod(ClassLayout& owner, const Method& method) {
  const auto linked = [&](const Method& each) {
    return each.code ? model_.layOut(each.owner, *each.code, &owner.pool) : LinkedCode();
  };
  LinkedCode code = linked(method);
  const bool initialises = method.isClassInitialiser() && method.code;
  if (!initialises || code.bytes <= longestInitialiser(target_)) {
    owner.methods.push_back({&method, std::move(code)});
    initialiserCount_ += initialises ? 1 : 0;
    return;
  }

  InitialiserParts split = splitInitialiser(*method.code, code, longestInitialiser(target_));
  spillWords_ = std::max(spillWords_, split.spillWords);
  initialiserCount_ += split.parts.size();
  for (Code& partCode : split.parts) {
    Method& part = ownMethods_->emplace_back(method);
    part.code = std::make_shared<const Code>(std::move(partCode));
    owner.methods.push_back({&part, linked(part)});
  }
}

void ImageLayout::addSubstitutes(ClassLayout& owner, MethodLayout& method) const {
  method.substitutes = substitutesIn(program_, *method.method, method.code);
  for (const auto& [at, substitute] : method.substitutes) {
    if (std::ranges::count(owner.substitutes, substitute) == 0) owner.substitutes.push_back(substitute);
  }
}

void ImageLayout::fillTable(ClassLayout& owner) const {
  std::vector<const Method*>& table = owner.table;
  if (owner.superclass) table = owner.superclass->table;
  const std::size_t inherited = table.size();
  for (const MethodLayout& each : owner.methods) {
    const Method& method = *each.method;
    if (owner.type->isInterface() && !method.code) continue;
    bool hasSlot = false;
    for (const Method*& old : std::span(table).first(inherited)) {
      if (old->name != method.name || old->descriptor != method.descriptor || old->owner == method.owner)
        continue;
      // A method that is called by its address is reached through the table of its own class.
      if (isDispatched(*old) && program_.selectMethod(*owner.type, *old) != &method) continue;
      old = &method;
      hasSlot = true;
    }
    if (!hasSlot) table.push_back(&method);
  }
  if (owner.type->isInterface()) return;

  // invokevirtual can name a method that the class has only from an interface.
  for (const Class* supertype : program_.supertypesOf(*owner.type)) {
    if (!supertype->isInterface()) continue;
    for (const Method& method : supertype->methods) {
      if (isDispatched(method) && !owner.slotOf(method.name, method.descriptor)) table.push_back(&method);
    }
  }
}

void ImageLayout::placeInstanceFields(ClassLayout& owner) {
  if (owner.superclass) {
    owner.instanceWords = owner.superclass->instanceWords;
    owner.referenceMask = owner.superclass->referenceMask;
  }
  for (const Field& field : owner.type->fields) {
    if (field.isStatic()) continue;
    const Type type = typeOfDescriptor(field.descriptor);
    if (type == Type::Reference && owner.instanceWords < 32) owner.referenceMask |= 1U << owner.instanceWords;
    operands_[&field] = owner.instanceWords;
    owner.instanceWords += wordsOf(type);
  }
}

void ImageLayout::noteConstants(const ClassLayout& owner) {
  const auto noteString = [&](const Constant* constant) {
    if (const auto* string = constant ? std::get_if<StringConstant>(constant) : nullptr)
      strings_[string->text];
  };
  for (const LinkedPool::Entry& entry : owner.pool.entries()) {
    noteString(std::get_if<Constant>(&entry));
    const auto* named = std::get_if<MemberRef>(&entry);
    if (named && named->ownerIsInterface)
      interfaceSlots_.try_emplace({named->name, named->descriptor}, interfaceSlots_.size());
  }
  for (const Field& field : owner.type->fields) {
    if (field.isStatic() && field.constantValue) noteString(&*field.constantValue);
  }
}

void ImageLayout::placeStatics(bool ofReferences) {
  for (ClassLayout& owner : classes_) {
    if (!ofReferences) owner.staticValues = next_;
    for (const Field& field : owner.type->fields) {
      const Type type = typeOfDescriptor(field.descriptor);
      if (field.isStatic() && (type == Type::Reference) == ofReferences)
        operands_[&field] = take(wordsOf(type));
    }
  }
}

void ImageLayout::placeCode() {
  for (ClassLayout& owner : classes_) {
    for (MethodLayout& each : owner.methods) {
      const Code* code = each.method->code.get();
      each.codeAddress = take(code ? each.code.words() + 1 + 2 * code->handlers.size() : 0);
    }
  }
}

void ImageLayout::placeClass(ClassLayout& owner) {
  owner.structure = take(layout::ClassWords + layout::methodWords * owner.table.size());
  for (MethodLayout& each : owner.methods) {
    const auto slot = std::ranges::find(owner.table, each.method);
    if (slot != owner.table.end())
      each.structure = owner.tableAddress() + layout::methodWords * (slot - owner.table.begin());
  }
  // The word before the pool leads back to the class, and its first word is its length.
  owner.poolAddress = take(2 + owner.poolWords()) + 1;

  bool hasInterfaces = false;
  for (const ClassLayout* ancestor = &owner; ancestor; ancestor = ancestor->superclass) {
    hasInterfaces |= !ancestor->type->interfaces.empty();
  }
  if (!hasInterfaces || owner.type->isInterface() || owner.type->flags.has(Flag::Abstract)) return;
  owner.interfaceTable = take(interfaceBitmapWords() + interfaceSlots_.size()) + interfaceBitmapWords();
}

const ClassLayout* ImageLayout::find(Symbol className) const {
  const auto found = byName_.find(className);
  return found == byName_.end() ? nullptr : found->second;
}

const MethodLayout* ImageLayout::find(const Method& method) const {
  const auto found = byMethod_.find(&method);
  return found == byMethod_.end() ? nullptr : found->second;
}

std::optional<unsigned> ImageLayout::operandOf(const Field& field) const {
  const auto found = operands_.find(&field);
  return found == operands_.end() ? std::nullopt : std::optional(found->second);
}

std::u16string charactersOf(Symbol text) {
  std::u16string characters;
  for (const unsigned char byte : text.view()) {
    if ((byte & 0xC0) == 0x80 && !characters.empty()) {
      characters.back() = characters.back() << 6 | (byte & 0x3F);
    } else {
      characters.push_back(byte & (byte < 0x80 ? 0x7F : byte < 0xE0 ? 0x1F : 0x0F));
    }
  }
  return characters;
}

}  // namespace jopt
