#pragma once

#include <map>
#include <set>

#include "analysis/calls/call_graph.h"
#include "prepare/mend/patches.h"
#include "targets/target.h"

// JOP's handlers of checkcast and instanceof take the length of an array for its class, and the operand of an
// array type for the address of one. Its arrays record their primitive type, or else only that they hold
// references. Where that is too little, each array of references gets its class as a tag in its handle.
namespace jopt {

/// What the type tests of a program have to do with arrays.
struct ArrayTests {
  /// Those of checkcast and instanceof that may get an array, or name an array type.
  std::set<Opcode> opcodes;
  /// Cloneable and Serializable, if an array may be tested against them.
  std::set<Symbol> interfaces;
  /// By tested type, the arrays of references that may be tested and are not of that type.
  std::map<Symbol, std::set<Symbol>> mismatches;
};

ArrayTests findArrayTests(const CallGraph& calls);

/// Makes the handler of checkcast or instanceof decide all tests that involve an array, before its own code.
void mendTypeTest(Opcode opcode, const Method& handler, const ArrayTests& tests, const Target& target,
                  CodeRewriter& rewriter);

/// Makes the handler of anewarray tag each array.
void tagNewArrays(const Method& handler, const Target& target, CodeRewriter& rewriter);

/// The handler of multianewarray does not know the class that it makes. So each multianewarray whose tags
/// matter becomes a loop.
void unfoldMatrices(const CallGraph& calls, const ArrayTests& tests, Patches& patches);

}  // namespace jopt
