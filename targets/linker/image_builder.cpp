#include "targets/linker/image_builder.h"

#include <algorithm>

#include "classfile/model/descriptor.h"
#include "targets/description/description.h"
#include "targets/linker/encoder.h"

namespace jopt {
namespace {

/// What multianewarray's handler takes for the type of the rows.
std::int32_t rowTypeOf(Symbol arrayClass) {
  const std::string_view name = arrayClass.view();
  const std::int32_t code = arrayTypeOperand(name.starts_with("[[") ? Symbol(name.substr(1)) : arrayClass);
  return code > 0 ? code : layout::referenceArray;
}

class ImageBuilder {
 public:
  ImageBuilder(const ImageLayout& laidOut, const Target& target, const std::vector<Obstacle>& obstacles)
      : layout_(laidOut), program_(laidOut.program()), target_(target) {
    image_.words.resize(laidOut.words());
    image_.program = &program_;
    image_.ownMethods = laidOut.ownMethods();
    for (const Obstacle& obstacle : obstacles)
      image_.problems.try_emplace({obstacle.method, obstacle.at}, obstacle.problem);
  }

  Image build(const BootMethods& methods) && {
    image_.hasRuntime = methods.boot != nullptr;
    word(layout::lengthAddress) = layout_.words();
    word(layout::pointersAddress) = layout_.pointers();
    writePointers(methods);
    for (const auto& [text, address] : layout_.strings()) writeString(text, address);
    for (const ClassLayout& owner : layout_.classes()) {
      writeStatics(owner);
      for (const MethodLayout& method : owner.methods) writeCode(owner, method);
      writeClass(owner);
      writePool(owner);
      if (owner.interfaceTable != 0) writeInterfaces(owner);
    }
    return std::move(image_);
  }

 private:
  std::int32_t& word(Address address) { return image_.words[address]; }

  Address structureOf(const Method* method) const {
    const MethodLayout* found = method ? layout_.find(*method) : nullptr;
    return found ? found->structure : 0;
  }

  /// Where the methods of a class start that it adds to those of Object.
  Address firstOwnStructure(Symbol className) const {
    const ClassLayout* owner = layout_.find(className);
    if (owner == nullptr || owner->superclass == nullptr) return 0;
    return owner->tableAddress() + layout::methodWords * owner->superclass->table.size();
  }

  void writePointers(const BootMethods& methods) {
    const Address base = layout_.pointers();
    word(base + layout::Boot) = structureOf(methods.boot);
    word(base + layout::Handlers) = firstOwnStructure(target_.description().runtime.handlerClass);
    word(base + layout::FaultHandlers) = firstOwnStructure(target_.description().image->faultClass);
    word(base + layout::Main) = structureOf(methods.main);
    word(base + layout::References) = layout_.references();
    word(base + layout::ReferenceCount) = layout_.referenceCount();
    std::int32_t& count = word(base + layout::InitialiserCount);
    for (const Class* type : methods.initialised) {
      for (const MethodLayout& each : layout_.find(type->name)->methods) {
        if (each.method->isClassInitialiser())
          word(base + layout::InitialiserCount + ++count) = each.structure;
      }
    }
  }

  void writeString(Symbol text, Address address) {
    const std::u16string characters = charactersOf(text);
    const ClassLayout* string = layout_.find(Symbol("java/lang/String"));
    const Address array = address + 2;
    const Address field = address + 4;
    word(address + layout::Content) = field;
    word(address + layout::TableOrLength) = string ? string->tableAddress() : 0;
    word(array + layout::Content) = address + ImageLayout::stringHeaderWords;
    word(array + layout::TableOrLength) = characters.size();
    word(field) = array;
    std::ranges::copy(characters, image_.words.begin() + address + ImageLayout::stringHeaderWords);
  }

  void writeStatics(const ClassLayout& owner) {
    for (const Field& field : owner.type->fields) {
      if (owner.type->isFromJdk && isConsoleField(field))
        image_.consoleFields.push_back(*layout_.operandOf(field));
      if (field.isStatic() && field.constantValue)
        writeConstant(*field.constantValue, *layout_.operandOf(field));
    }
  }

  void writeCode(const ClassLayout& owner, const MethodLayout& method) {
    if (!method.method->code) return;
    std::set<InstructionIndex> unlinked;
    for (auto problem = image_.problems.lower_bound({method.method, 0});
         problem != image_.problems.end() && problem->first.first == method.method; ++problem) {
      unlinked.insert(problem->first.second);
    }
    encodeMethod(layout_, owner, method, unlinked, std::span(image_.words).subspan(method.codeAddress));
  }

  void writeClass(const ClassLayout& owner) {
    const Address base = owner.structure;
    image_.classes[base] = owner.type->name;
    word(base + layout::InstanceWords) = owner.instanceWords;
    word(base + layout::StaticValues) = owner.staticValues;
    word(base + layout::ReferenceMask) = owner.referenceMask;
    word(base + layout::Superclass) = owner.superclass ? owner.superclass->structure : -owner.interfaceNumber;
    word(base + layout::InterfaceTable) = owner.interfaceTable;
    for (unsigned slot = 0; slot < owner.table.size(); ++slot) {
      writeStructure(*owner.table[slot], owner.tableAddress() + layout::methodWords * slot);
    }
  }

  /// That of a method that cannot run stays zero.
  void writeStructure(const Method& method, Address address) {
    image_.methods.emplace_hint(image_.methods.end(), address, &method);
    const MethodLayout* laidOut = layout_.find(method);
    if (!method.code || laidOut == nullptr || image_.problems.contains({&method, noInstruction})) return;
    word(address) = laidOut->codeAddress << layout::addressShift | laidOut->code.words();
    word(address + 1) = layout_.find(method.owner)->poolAddress << layout::addressShift |
                        linkedLocalWords(method, target_.limits()) << layout::countBits |
                        method.argumentWords();
  }

  void writePool(const ClassLayout& owner) {
    word(owner.poolAddress - 1) = owner.structure;
    word(owner.poolAddress) = owner.poolWords() + 1;
    for (const Substitute& substitute : owner.substitutes) {
      const auto* callee = std::get_if<const Method*>(&substitute);
      word(owner.poolAddress + owner.indexOf(substitute)) =
          callee ? structureOf(*callee) : std::get<std::int32_t>(substitute);
    }
    for (const LinkedPool::Entry& entry : owner.pool.entries()) {
      const Address address = owner.poolAddress + owner.pool.indexOf(entry);
      if (const auto* constant = std::get_if<Constant>(&entry)) {
        writeConstant(*constant, address);
      } else {
        word(address) = callOperand(std::get<MemberRef>(entry));
      }
    }
  }

  void writeConstant(const Constant& constant, Address address) {
    if (const auto* string = std::get_if<StringConstant>(&constant)) {
      word(address) = layout_.strings().at(string->text);
    } else if (const auto* type = std::get_if<ClassConstant>(&constant)) {
      const ClassLayout* found = layout_.find(type->name);
      word(address) = isArrayClass(type->name) ? rowTypeOf(type->name) : found ? found->structure : 0;
    } else {
      std::ranges::copy(wordsOfNumber(constant), image_.words.begin() + address);
    }
  }

  /// The callee's flags decide between its address and its place in a table.
  std::int32_t callOperand(const MemberRef& named) const {
    const Method* callee = target_.semantics().intrinsic(named) ? nullptr : program_.resolveMethod(named);
    const ClassLayout* receiver = layout_.find(named.owner);
    if (callee == nullptr || receiver == nullptr) return 0;
    if (callee->isStatic() || callee->isPrivate() || callee->isConstructor()) return structureOf(callee);

    const unsigned parameters = signatureOf(named.descriptor).parameterWords;
    if (named.ownerIsInterface)
      return layout_.interfaceSlots().at({named.name, named.descriptor}) << layout::slotShift | parameters;
    return layout::methodWords * receiver->slotOf(named.name, named.descriptor).value_or(0)
               << layout::slotShift |
           parameters;
  }

  void writeInterfaces(const ClassLayout& owner) {
    for (const Class* supertype : program_.supertypesOf(*owner.type)) {
      if (!supertype->isInterface()) continue;
      const unsigned bit = layout_.find(supertype->name)->interfaceNumber - 1;
      word(owner.interfaceTable - 1 - bit / 32) |= static_cast<std::int32_t>(1U << bit % 32);
    }
    for (const auto& [signature, position] : layout_.interfaceSlots()) {
      if (const auto slot = owner.slotOf(signature.first, signature.second)) {
        word(owner.interfaceTable + position) = owner.tableAddress() + layout::methodWords * *slot;
      }
    }
  }

  const ImageLayout& layout_;
  const Program& program_;
  const Target& target_;
  Image image_;
};

}  // namespace

Image buildImage(const ImageLayout& layout, const Target& target, const BootMethods& methods,
                 const std::vector<Obstacle>& obstacles) {
  return ImageBuilder(layout, target, obstacles).build(methods);
}

}  // namespace jopt
