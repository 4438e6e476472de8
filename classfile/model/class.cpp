#include "classfile/model/class.h"

#include <algorithm>

#include "classfile/model/descriptor.h"
#include "support/modified_utf8.h"

namespace jopt {
namespace {

template <class MemberType>
const MemberType* findDeclared(const std::list<MemberType>& members, Symbol name, Symbol descriptor) {
  for (const MemberType& member : members) {
    if (member.name == name && member.descriptor == descriptor) return &member;
  }
  return nullptr;
}

}  // namespace

unsigned Method::argumentWords() const {
  return signatureOf(descriptor).parameterWords + (isStatic() ? 0 : 1);
}

bool Method::operator==(const Method& other) const {
  return Member::operator==(other) && exceptions == other.exceptions &&
         (code == other.code || (code && other.code && *code == *other.code));
}

const Method* Class::findMethod(Symbol methodName, Symbol descriptor) const {
  return findDeclared(methods, methodName, descriptor);
}

const Field* Class::findField(Symbol fieldName, Symbol descriptor) const {
  return findDeclared(fields, fieldName, descriptor);
}

std::string displayName(Symbol className) {
  std::string name = fromModifiedUtf8(className.view());
  std::ranges::replace(name, '/', '.');
  return name;
}

std::string displayName(const MemberRef& member) {
  return displayName(member.owner) + '.' + fromModifiedUtf8(member.name.view());
}

std::string fullName(const MemberRef& method) {
  return displayName(method) + fromModifiedUtf8(method.descriptor.view());
}

}  // namespace jopt
