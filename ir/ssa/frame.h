#pragma once

#include "ir/ssa/function.h"

namespace jopt::ssa {

/// Thrown for code that has no SSA form.
struct Unrepresentable {};

/// The value in each local and each word of the operand stack. The second word of a long or double is
/// noValue.
class Frame {
 public:
  explicit Frame(std::size_t locals = 0) : words_(locals, noValue), locals_(locals) {}

  /// The locals, then the stack.
  std::vector<Value>& words() { return words_; }
  const std::vector<Value>& words() const { return words_; }

  Value local(unsigned slot) const { return words_[slot]; }
  void setLocal(unsigned slot, Value value, Type type);

  void push(Value value, Type type);
  Value pop(Type type);
  void clearStack() { words_.resize(locals_); }
  /// Does what an instruction from pop to swap does.
  void shuffle(Opcode opcode);

 private:
  void requireWords(std::size_t count) const;
  void duplicate(std::size_t count, std::size_t below);

  std::vector<Value> words_;
  std::size_t locals_;
};

}  // namespace jopt::ssa
