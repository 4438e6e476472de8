#pragma once

#include <cstdint>

namespace jopt {

/// The kinds of entry in a constant pool (JVMS 4.4).
enum class PoolTag : std::uint8_t {
  Unusable = 0,
  Utf8 = 1,
  Integer = 3,
  Float,
  Long,
  Double,
  Class,
  String,
  Field,
  Method,
  InterfaceMethod,
  NameAndType,
  MethodHandle = 15,
  MethodType,
  Dynamic,
  InvokeDynamic,
  Module,
  Package,
};

}  // namespace jopt
