#include <algorithm>
#include <map>

#include "ir/editing/editing.h"
#include "optimizer/lower/machine_block.h"

namespace jopt {
namespace {

bool isPlainJump(const ssa::Exit& exit) {
  return exit.opcode == Opcode::goto_ && !exit.hasHandlers();
}

/// Whether two blocks only move values between slots, and do so alike.
bool moveAlike(const MachineBlock& a, const MachineBlock& b) {
  return std::ranges::equal(a.instructions, b.instructions, [](const Instruction& x, const Instruction& y) {
    const bool moves =
        isPush(x.opcode) || isLocalLoad(x.opcode) || isLocalStore(x.opcode) || x.opcode == Opcode::pop;
    return moves && x.opcode == y.opcode && x.slot == y.slot && x.symbolic == y.symbolic;
  });
}

struct FallThrough {
  double gain;
  ssa::BlockId from;
  ssa::BlockId to;
};

/// A branch costs the same taken or not. Where neither successor follows it, the colder one needs a jump.
std::vector<FallThrough> fallThroughsByGain(const StackCode& code, const std::vector<ssa::BlockId>& order,
                                            double cyclesPerByte) {
  std::vector<FallThrough> options;
  for (const ssa::BlockId block : order) {
    const ssa::Exit& exit = code.function.blocks[block].exit;
    if (exit.opcode == Opcode::goto_) {
      options.push_back({code.frequencies[block] + cyclesPerByte, block, exit.edges[0].target});
    } else if (isConditionalBranch(exit.opcode)) {
      const double colder =
          std::min(exit.edges[0].probability, exit.edges[1].probability) / double{ssa::certain};
      for (const std::size_t edge : {1, 0}) {
        options.push_back(
            {code.frequencies[block] * colder * 0.99 + cyclesPerByte, block, exit.edges[edge].target});
      }
    }
  }
  std::ranges::stable_sort(options, std::greater(), &FallThrough::gain);
  return options;
}

}  // namespace

void shareBlocks(StackCode& code, std::vector<MachineBlock>& blocks) {
  const Digraph graph = graphOf(code.function);
  const LoopTree loops(graph);
  std::vector<ssa::BlockId> standIn(blocks.size());
  for (const ssa::BlockId block : code.order) {
    standIn[block] = block;
    blocks[block].isLoopHeader = loops.loopHeadedBy(block) != noLoop;
  }

  std::map<ssa::BlockId, std::vector<ssa::BlockId>> jumpersTo;
  for (auto id = code.order.rbegin(); id != code.order.rend(); ++id) {
    ssa::Block& block = code.function.blocks[*id];
    for (ssa::Edge& edge : block.exit.edges) edge.target = standIn[edge.target];
    if (!isPlainJump(block.exit) || blocks[*id].isLoopHeader || *id == ssa::entryBlock ||
        !blocks[*id].factBearers.empty())
      continue;
    const ssa::BlockId target = block.exit.edges[0].target;
    const bool lands = isLanding(code.function, *id);
    if (blocks[*id].instructions.empty() && !lands) {
      standIn[*id] = target;
      continue;
    }
    // Only landings and the edges of one switch: elsewhere a twin would cost the hot path a jump.
    const std::span<const Vertex> before = graph.predecessors(*id);
    if (!lands && (before.size() != 1 || !isSwitch(code.function.blocks[before[0]].exit.opcode))) continue;
    std::vector<ssa::BlockId>& twins = jumpersTo[target];
    const auto twin = std::ranges::find_if(twins, [&](ssa::BlockId other) {
      const bool sameRole = lands
                                ? isLanding(code.function, other) && loops.loopOf(other) == loops.loopOf(*id)
                                : graph.predecessors(other)[0] == before[0];
      return sameRole && moveAlike(blocks[*id], blocks[other]);
    });
    if (twin == twins.end()) {
      twins.push_back(*id);
    } else {
      standIn[*id] = *twin;
      code.frequencies[*twin] += code.frequencies[*id];
    }
  }
}

std::vector<ssa::BlockId> layOut(const StackCode& code, double cyclesPerByte) {
  const Digraph graph = graphOf(code.function);
  std::vector<ssa::BlockId> order = code.order;
  std::erase_if(order, [&](ssa::BlockId block) {
    return block != ssa::entryBlock && graph.predecessors(block).empty();
  });

  std::vector<ssa::BlockId> next(code.blocks.size(), ssa::noBlock);
  std::vector<bool> follows(code.blocks.size());
  std::vector<ssa::BlockId> otherEnd(code.blocks.size());  // Of the first and the last block of each chain.
  for (const ssa::BlockId block : order) otherEnd[block] = block;
  for (const FallThrough& option : fallThroughsByGain(code, order, cyclesPerByte)) {
    if (next[option.from] != ssa::noBlock || follows[option.to] || otherEnd[option.from] == option.to)
      continue;
    const ssa::BlockId first = otherEnd[option.from];
    const ssa::BlockId last = otherEnd[option.to];
    otherEnd[first] = last;
    otherEnd[last] = first;
    next[option.from] = option.to;
    follows[option.to] = true;
  }

  std::vector<ssa::BlockId> layout;
  for (const ssa::BlockId first : order) {
    if (follows[first]) continue;
    for (ssa::BlockId block = first; block != ssa::noBlock; block = next[block]) layout.push_back(block);
  }
  return layout;
}

}  // namespace jopt
