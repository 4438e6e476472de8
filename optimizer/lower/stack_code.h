#pragma once

#include "ir/ssa/control_flow.h"
#include "optimizer/context/context.h"

// The form between SSA and bytecode: stack code whose locals are still registers, as many as it needs.

namespace jopt {

using Register = std::uint32_t;
constexpr Register noRegister = UINT32_MAX;

struct StackOp {
  enum class Kind : std::uint8_t { Load, Store, Node, Duplicate, Pop, Clear };

  Kind kind;
  /// The register; the node to emit; of Duplicate and Pop, a register of the same type; or the slot that
  /// Clear sets to null.
  std::uint32_t operand;
  /// Of a Store that is a copy: the register that a Load of the same parallel copy read.
  Register source = noRegister;

  bool is(Kind wanted, Register reg) const { return kind == wanted && operand == reg; }
  bool touchesRegister() const { return kind == Kind::Load || kind == Kind::Store; }
};

/// A value's register is its own number. The operands of a block's exit are on the stack after its last op.
struct StackCode {
  ssa::Function function;
  std::vector<ssa::BlockId> order;
  std::vector<double> frequencies;
  std::vector<std::vector<StackOp>> blocks;
  /// Where each parameter arrives. The entry block copies them to the parameters' own registers.
  std::vector<Register> arguments;

  Type typeOf(Register reg) const { return function[reg].type; }
  /// How many values the op takes from the stack, and how many it leaves. A long counts once.
  std::pair<unsigned, unsigned> stackEffect(const StackOp& op) const;
};

/// Rewrites operations and tests into the forms that cost the target least.
void pickCheapForms(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context);

/// Gives hot inner loops their own copies of the invariant values and costly constants that they use, so that
/// these can have a fast slot there and a slow one, or none, elsewhere.
void copyLoopInputs(ssa::Function& function, const ssa::ControlFlow& flow,
                    const std::vector<double>& frequencies, const Context& context);

/// Orders each block so that values are computed where the stack needs them, and turns phis into copies.
StackCode scheduleForStack(ssa::Function function, const Context& context);

/// Removes the stores and loads of values that can wait on the stack instead.
void keepValuesOnStack(StackCode& code);

/// The slot of each register that is loaded or stored. A byte of code is worth `cyclesPerByte` cycles in each
/// call.
std::vector<unsigned> allocateSlots(const StackCode& code, const Context& context, double cyclesPerByte);

/// Clears each slot that may still hold an object which nothing will read, before a collection can see it.
void clearStaleSlots(StackCode& code, const std::vector<unsigned>& slots, const Context& context);

}  // namespace jopt
