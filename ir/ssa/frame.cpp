#include "ir/ssa/frame.h"

namespace jopt::ssa {

void Frame::setLocal(unsigned slot, Value value, Type type) {
  words_[slot] = value;
  if (wordsOf(type) == 2) words_[slot + 1] = noValue;
}

void Frame::push(Value value, Type type) {
  words_.push_back(value);
  if (wordsOf(type) == 2) words_.push_back(noValue);
}

Value Frame::pop(Type type) {
  requireWords(wordsOf(type));
  const Value value = words_[words_.size() - wordsOf(type)];
  words_.resize(words_.size() - wordsOf(type));
  return value;
}

void Frame::shuffle(Opcode opcode) {
  if (opcode == Opcode::pop || opcode == Opcode::pop2) {
    pop(opcode == Opcode::pop ? Type::Int : Type::Long);
  } else if (opcode == Opcode::swap) {
    duplicate(1, 1);
    words_.pop_back();
  } else {
    const int form = static_cast<int>(opcode) - static_cast<int>(Opcode::dup);
    duplicate(form / 3 + 1, form % 3);
  }
}

void Frame::requireWords(std::size_t count) const {
  if (words_.size() < locals_ + count) throw Unrepresentable();
}

void Frame::duplicate(std::size_t count, std::size_t below) {
  requireWords(count + below);
  const Values top(words_.end() - count, words_.end());
  words_.insert(words_.end() - count - below, top.begin(), top.end());
}

}  // namespace jopt::ssa
