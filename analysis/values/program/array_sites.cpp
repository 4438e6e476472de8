// These sites are not those of AllocationSites. A value carries them as one word of bits through branches and
// contexts, where AllocationSites gives exact sets for the whole program, before any value is known.

#include "analysis/values/program/array_sites.h"

#include <tuple>

namespace jopt {
namespace {

Opcode loadOfLetter(char letter) {
  if (letter == 'Z') return Opcode::baload;
  const std::size_t position = std::string_view("IJFDLBCS").find(letter);
  return position == std::string_view::npos ? Opcode::aaload : opcodeAfter(Opcode::iaload, position);
}

Opcode loadOfDimension(const ssa::Node& allocation, std::size_t dimension) {
  constexpr std::string_view lettersByCode = "????ZCFDBSIJ";
  if (allocation.is(Opcode::newarray)) return loadOfLetter(lettersByCode.at(allocation.immediate));
  return allocation.is(Opcode::anewarray) ? Opcode::aaload
                                          : loadOfLetter(allocation.className().view().at(dimension + 1));
}

/// Whether the rest of its block sets each element in turn before any other use, as an initialiser does.
bool isFilledAtOnce(const ssa::Function& function, const ssa::Block& block, ssa::Value array) {
  const auto length = function.intConstant(function[array].operands[0]);
  if (!length || function[array].is(Opcode::multianewarray)) return false;
  std::int32_t filled = 0;
  const auto end = block.body.end() - (block.exit.hasHandlers() ? 1 : 0);
  for (auto at = std::ranges::find(block.body, array); filled < *length && at < end; ++at) {
    const ssa::Node& node = function[*at];
    const auto uses = std::ranges::count(node.operands, array);
    if (uses == 0) continue;
    if (uses > 1 || !isArrayStore(node.opcode) || node.operands[0] != array ||
        function.intConstant(node.operands[1]) != filled)
      return false;
    ++filled;
  }
  return filled == *length && filled > 0;
}

}  // namespace

bool allocatesArray(Opcode opcode) {
  return opcode == Opcode::newarray || opcode == Opcode::anewarray || opcode == Opcode::multianewarray;
}

ArraySites ArraySiteNumbering::next(Opcode load) {
  return ArraySites{1} << (load == Opcode::aaload ? 1 + referenceSites_++ % 31 : 32 + primitiveSites_++ % 32);
}

std::map<ssa::Value, ArrayAllocations> ArraySiteNumbering::number(const Plan& plan) {
  const ssa::Function& function = plan.function;
  std::map<ssa::Value, ArrayAllocations> allocations;
  // The rows of a literal table share a site, or a few tables would use up all bits.
  std::map<std::tuple<Opcode, Symbol, ssa::Value>, ArraySites> literals;
  for (const Step& step : plan.steps) {
    if (step.kind != Step::Kind::Operation || !allocatesArray(step.opcode)) continue;
    const ssa::Node& node = function[step.node];
    ArrayAllocations& dimensions = allocations[step.node];
    if (isFilledAtOnce(function, function.blocks[plan.slots[step.node].block], step.node)) {
      const Opcode load = loadOfDimension(node, 0);
      ArraySites& site =
          literals[{load, node.is(Opcode::newarray) ? Symbol() : node.className(), node.operands[0]}];
      if (site == 0) site = next(load);
      dimensions.push_back({site, load, false});
      continue;
    }
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      const Opcode load = loadOfDimension(node, i);
      dimensions.push_back({next(load), load, i + 1 == node.operands.size()});
    }
  }
  return allocations;
}

}  // namespace jopt
