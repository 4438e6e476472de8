#include "classfile/model/constant.h"

#include "classfile/model/descriptor.h"
#include "support/overloaded.h"

namespace jopt {

Type typeOf(const Constant& constant) {
  return std::visit(
      Overloaded{[](std::int32_t) { return Type::Int; }, [](std::int64_t) { return Type::Long; },
                 [](FloatConstant) { return Type::Float; }, [](DoubleConstant) { return Type::Double; },
                 [](const Shared<DynamicRef>& dynamic) { return typeOfDescriptor(dynamic->descriptor); },
                 [](const auto&) { return Type::Reference; }},
      constant);
}

std::size_t hashOf(const Constant& constant) {
  const std::size_t content = std::visit(
      Overloaded{[](NullConstant) { return std::size_t{0}; },
                 [](std::int32_t value) { return static_cast<std::size_t>(value); },
                 [](std::int64_t value) { return static_cast<std::size_t>(value); },
                 [](FloatConstant value) { return std::size_t{value.bits}; },
                 [](DoubleConstant value) { return std::size_t{value.bits}; },
                 [](StringConstant value) { return value.text.hash(); },
                 [](ClassConstant value) { return value.name.hash(); },
                 [](MethodTypeConstant value) { return value.descriptor.hash(); },
                 [](const MethodHandleConstant& value) { return std::hash<MemberRef>()(value.member); },
                 [](const Shared<DynamicRef>& value) {
                   return combineHashes(value->name.hash(), value->descriptor.hash());
                 }},
      constant);
  return combineHashes(combineHashes(0, constant.index()), content);
}

}  // namespace jopt
