#pragma once

#include <boost/container/small_vector.hpp>

#include "classfile/model/class.h"

namespace jopt::ssa {

using Types = boost::container::small_vector<Type, 6>;

struct OperationTypes {
  Types operands;  ///< In the order that they are pushed.
  Type result = Type::Void;
};

/// Of any instruction but those that only move values among the stack and the locals.
OperationTypes typesOf(Opcode opcode, const Symbolic& symbolic, std::int32_t immediate);

/// With the receiver.
Types parameterTypes(const Method& method);

}  // namespace jopt::ssa
