#include "analysis/reach/serialization.h"

#include <algorithm>
#include <array>

namespace jopt {
namespace {

bool isSerializationHook(const Member& member) {
  static const std::array names{Symbol("writeObject"),           Symbol("readObject"),
                                Symbol("readObjectNoData"),      Symbol("writeReplace"),
                                Symbol("readResolve"),           Symbol("serialVersionUID"),
                                Symbol("serialPersistentFields")};
  return std::ranges::count(names, member.name) != 0;
}

void exposeDefaultConstructor(Reachability& reach, const Class& type) {
  if (const Method* constructor = type.findMethod(Symbol("<init>"), Symbol("()V")))
    reach.expose(*constructor);
}

/// With no stated identifier, one is computed from the class's declarations.
void keepDeclarations(Reachability& reach, const Class& type) {
  reach.fixShape(type);
  for (const Method& method : type.methods) {
    if (method.isClassInitialiser()) reach.expose(method);
    if (!method.isPrivate()) reach.name(method);
  }
  for (const Field& field : type.fields) reach.name(field);
}

}  // namespace

void keepSerialForm(Reachability& reach, const Class& type, bool mayBeRead) {
  static const Symbol serializable("java/io/Serializable");
  static const Symbol externalizable("java/io/Externalizable");
  static const Symbol enumeration("java/lang/Enum");
  const Program& program = reach.program();
  for (const Method& method : type.methods) {
    if (method.name == "$deserializeLambda$") reach.expose(method);
  }
  if (type.isInterface() || !program.isSubtype(type.name, serializable)) return;
  if (program.isSubtype(type.name, enumeration)) return;
  if (mayBeRead) reach.instantiate(type);
  if (!reach.hasInstances(type.name)) return;

  for (const Field& field : type.fields) {
    const bool isWritten = !field.isStatic() && !field.flags.has(Flag::Transient);
    if (isWritten || isSerializationHook(field)) reach.expose(field);
  }
  const auto statesIdentifier = [](const Field& field) { return field.name == "serialVersionUID"; };
  if (std::ranges::none_of(type.fields, statesIdentifier)) keepDeclarations(reach, type);
  if (program.isSubtype(type.name, externalizable)) exposeDefaultConstructor(reach, type);

  // The nearest superclass that is not serializable builds the object, and may pass on hooks.
  bool isBuilt = false;
  for (const Class* owner = &type; owner && !owner->isLibrary; owner = program.superclassOf(*owner)) {
    for (const Method& method : owner->methods) {
      if (isSerializationHook(method)) reach.expose(method);
    }
    if (!isBuilt && !program.isSubtype(owner->name, serializable)) {
      exposeDefaultConstructor(reach, *owner);
      isBuilt = true;
    }
  }
}

}  // namespace jopt
