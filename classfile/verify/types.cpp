#include "classfile/verify/types.h"

#include <algorithm>

#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

/// From the class itself upwards. It ends in Object, or in the first class that is missing.
std::vector<Symbol> superclassChain(const Program& program, Symbol name) {
  std::vector<Symbol> chain{name};
  for (const Class* type = program.findClass(name); type && !type->superName.empty();
       type = program.superclassOf(*type)) {
    chain.push_back(type->superName);
  }
  return chain;
}

FrameType commonSupertype(const Program& program, Symbol first, Symbol second) {
  const FrameType anyObject = FrameType::object(objectClassName());
  if (first == anyObject.name || second == anyObject.name || isArrayClass(first) != isArrayClass(second))
    return anyObject;
  if (isArrayClass(first)) {
    const Symbol firstElement = elementClassOf(first);
    const Symbol secondElement = elementClassOf(second);
    if (firstElement.empty() || secondElement.empty()) return anyObject;
    const FrameType element = commonSupertype(program, firstElement, secondElement);
    return element.kind == FrameType::Kind::Object ? FrameType::object(arrayClassOf(element.name)) : element;
  }
  const std::vector<Symbol> firstChain = superclassChain(program, first);
  const std::vector<Symbol> secondChain = superclassChain(program, second);
  const auto common = std::ranges::find_first_of(firstChain, secondChain);
  if (common != firstChain.end()) return FrameType::object(*common);
  return {FrameType::Kind::Unresolved, 0,
          firstChain.back() == anyObject.name ? secondChain.back() : firstChain.back()};
}

}  // namespace

FrameType FrameType::primitive(Type type) {
  constexpr Kind kinds[] = {Kind::Int, Kind::Long, Kind::Float, Kind::Double, Kind::Top, Kind::Top};
  return {kinds[static_cast<int>(type)]};
}

FrameType FrameType::ofDescriptor(Symbol descriptor) {
  const Type type = typeOfDescriptor(descriptor);
  return type == Type::Reference ? object(classOfDescriptor(descriptor)) : primitive(type);
}

std::string textOf(const FrameType& type) {
  constexpr const char* names[] = {"no usable value",
                                   "int",
                                   "float",
                                   "double",
                                   "long",
                                   "null",
                                   "the uninitialized this",
                                   "",
                                   "an uninitialized object",
                                   "a return address",
                                   "an object"};
  return type.kind == FrameType::Kind::Object ? displayName(type.name) : names[static_cast<int>(type.kind)];
}

TypeFrame entryFrameOf(const Method& method) {
  TypeFrame frame{.thisIsUninitialized = method.isConstructor() && method.owner != objectClassName()};
  if (!method.isStatic()) {
    frame.locals.push_back(frame.thisIsUninitialized ? FrameType{FrameType::Kind::UninitializedThis}
                                                     : FrameType::object(method.owner));
  }
  for (const Symbol parameter : signatureOf(method.descriptor).parameters) {
    if (frame.locals.emplace_back(FrameType::ofDescriptor(parameter)).isWide()) frame.locals.emplace_back();
  }
  return frame;
}

Assignable isAssignable(const Program& program, Symbol from, Symbol to) {
  if (from == to || to == objectClassName()) return Assignable::Yes;
  if (isArrayClass(from) && isArrayClass(to)) {
    const Symbol fromElement = elementClassOf(from);
    const Symbol toElement = elementClassOf(to);
    return fromElement.empty() || toElement.empty() ? Assignable::No
                                                    : isAssignable(program, fromElement, toElement);
  }
  if (isArrayClass(to)) return Assignable::No;
  if (isArrayClass(from)) return program.isSubtype(from, to) ? Assignable::Yes : Assignable::No;
  const Class* const target = program.findClass(to);
  if (target && target->isInterface()) return Assignable::Yes;
  const std::vector<Symbol> chain = superclassChain(program, from);
  if (std::ranges::find(chain, to) != chain.end()) return Assignable::Yes;
  return target && chain.back() == objectClassName() ? Assignable::No : Assignable::Unknown;
}

FrameType mergeTypes(const Program& program, const FrameType& first, const FrameType& second) {
  using enum FrameType::Kind;
  if (first == second) return first;
  if (!first.isInitializedReference() || !second.isInitializedReference()) return {};
  if (first.kind == Unresolved || second.kind == Null) return first;
  if (second.kind == Unresolved || first.kind == Null) return second;
  return commonSupertype(program, first.name, second.name);
}

Symbol elementClassOf(Symbol arrayClass) {
  const std::string_view element = arrayClass.view().substr(1);
  return element.starts_with('[') ? Symbol(element) : classInDescriptor(arrayClass);
}

Symbol arrayClassOf(Symbol elementClass) {
  return Symbol('[' + descriptorOfClass(elementClass).str());
}

}  // namespace jopt
