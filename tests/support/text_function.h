#pragma once

#include <catch2/catch.hpp>

#include "ir/ssa/control_flow.h"
#include "ir/ssa/text.h"
#include "ir/ssa/verifier.h"

namespace jopt::test {

inline Method staticMethodOfType(std::string_view descriptor) {
  Method method;
  method.owner = Symbol("t/Text");
  method.name = Symbol("f");
  method.descriptor = Symbol(descriptor);
  method.flags.set(Flag::Static);
  return method;
}

/// A valid static method, from its text. Blocks are numbered in the order that they are first mentioned.
struct TextFunction {
  TextFunction(std::string_view descriptor, std::string_view text)
      : method(staticMethodOfType(descriptor)), function(ssa::parseText(method, text)), flow(function) {
    REQUIRE_THAT(ssa::findBrokenInvariant(function).value_or(""), Catch::Equals(""));
  }
  TextFunction(const TextFunction&) = delete;
  TextFunction& operator=(const TextFunction&) = delete;

  Method method;
  ssa::Function function;
  ssa::ControlFlow flow;
};

}  // namespace jopt::test
