// Slow operations, most of them software bytecodes, as sequences of quick ones.
//
//     return x / 4;    becomes    return (x + (x >> 31 >>> 30)) >> 2;

#include <algorithm>
#include <bit>

#include "optimizer/candidates/candidate.h"
#include "optimizer/rules/integer_sequences.h"

namespace jopt {
namespace {

struct Expansion {
  std::function<ssa::Value(ssa::IntegerSequences&)> build;
  double cycles;  ///< About what the sequence takes.
};

std::optional<Expansion> expansionOf(const MethodView& view, const ssa::Node& node, ssa::BlockId block) {
  using Sequences = ssa::IntegerSequences;
  const ssa::Value x = node.operands.front();
  const ssa::Value y = node.operands.back();
  const std::int64_t c = integerConstant(view.function, y).value_or(0);
  const auto constant = static_cast<std::int32_t>(c);
  const auto rangeOf = [&](ssa::Value value) {
    const Range range = view.values().at(value, block).range;
    return range.isEmpty() ? Range() : range;
  };
  switch (node.opcode) {
    case Opcode::i2b: return Expansion{[=](Sequences& s) { return s.signExtend(x, 8); }, 6};
    case Opcode::i2s: return Expansion{[=](Sequences& s) { return s.signExtend(x, 16); }, 6};
    case Opcode::imul:
      if (c == 0 || std::abs(c) > 0xFFFFF) break;
      return Expansion{[=](Sequences& s) { return s.multiply(x, constant); },
                       4.0 * Sequences::additionsFor(constant)};
    case Opcode::idiv:
      if (c == 0 || c == INT32_MIN) break;
      return Expansion{[=, range = rangeOf(x)](Sequences& s) { return s.divide(x, range, constant); },
                       std::has_single_bit<std::uint64_t>(c) ? 2.0 : 30.0};
    case Opcode::irem:
      if (c == 0 || c == INT32_MIN) break;
      return Expansion{[=, range = rangeOf(x)](Sequences& s) { return s.remainder(x, range, constant); },
                       std::has_single_bit<std::uint64_t>(c) ? 2.0 : 50.0};
    case Opcode::lmul:
      return Expansion{
          [=, a = rangeOf(x), b = rangeOf(y)](Sequences& s) { return s.multiplyLongs(x, a, y, b); }, 200};
    case Opcode::ldiv:
    case Opcode::lrem:
      if (c <= 1 || !std::has_single_bit<std::uint64_t>(c)) break;
      return Expansion{[=, range = rangeOf(x), exponent = std::countr_zero<std::uint64_t>(c),
                        divides = node.is(Opcode::ldiv)](Sequences& s) {
                         return divides ? s.divideLong(x, range, exponent)
                                        : s.remainderOfLong(x, range, exponent);
                       },
                       30};
    default: break;
  }
  return std::nullopt;
}

void expand(ssa::Function& function, ssa::BlockId id, ssa::Value value, const Expansion& expansion) {
  std::vector<ssa::Value> sequence;
  ssa::IntegerSequences sequences(function, sequence, function[value].origin);
  ssa::Substitution substitution;
  substitution.replace(value, expansion.build(sequences));
  ssa::Block& block = function.blocks[id];
  block.body.insert(std::ranges::find(block.body, value), sequence.begin(), sequence.end());
  eraseFromBody(block, [&](ssa::Value other) { return other == value; });
  substitution.applyTo(function);
}

}  // namespace

void proposeExpanding(const MethodView& view, std::vector<Candidate>& candidates) {
  for (const ssa::BlockId block : view.flow.order) {
    if (view.function.blocks[block].offPath) continue;
    for (const ssa::Value value : view.function.blocks[block].body) {
      const ssa::Node& node = view.function[value];
      if (node.kind != ssa::NodeKind::Operation || !isBetween(node.opcode, Opcode::imul, Opcode::i2s))
        continue;
      const auto cycles = static_cast<double>(view.context.cyclesOf(view.function, node.opcode));
      const std::optional<Expansion> expansion = cycles > 4 ? expansionOf(view, node, block) : std::nullopt;
      if (!expansion || expansion->cycles >= cycles) continue;
      candidates.push_back({.origin = node.origin,
                            .subject = std::string(nameOf(node.opcode)),
                            .cycles = view.frequencies[block] * (cycles - expansion->cycles),
                            .bytes = static_cast<int>(expansion->cycles / 3),
                            .apply = [block, value, made = *expansion](Rewrite& rewrite) {
                              expand(rewrite.function, block, value, made);
                            }});
    }
  }
}

}  // namespace jopt
