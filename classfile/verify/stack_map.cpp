#include "classfile/verify/stack_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <utility>

#include "support/error.h"

namespace jopt {
namespace {

using LiveSlots = boost::dynamic_bitset<>;

std::vector<LiveSlots> liveSlotsAtBlocks(const Code& code, const InferredTypes& types) {
  const LiveSlots none(types.blocks.front().entry->locals.size());
  std::vector<LiveSlots> liveIn(types.blocks.size(), none);
  const auto liveAt = [&](InstructionIndex at) -> LiveSlots& { return liveIn[types.blockOf[at]]; };
  for (bool changed = true; std::exchange(changed, false);) {
    for (auto block = types.blocks.rbegin(); block != types.blocks.rend(); ++block) {
      const Instruction& last = code.instructions[block->end - 1];
      LiveSlots live = fallsThrough(last.opcode) ? liveAt(block->end) : none;
      forEachTarget(last, [&](InstructionIndex target) { live |= liveAt(target); });
      for (InstructionIndex at = block->end; at-- > block->begin;) {
        const Instruction& instruction = code.instructions[at];
        if (isLocalStore(instruction.opcode)) live.reset(instruction.slot);
        if (isLocalLoad(instruction.opcode) || instruction.opcode == Opcode::iinc) live.set(instruction.slot);
      }
      for (const ExceptionHandler* handler : block->handlers) live |= liveAt(handler->handler);
      changed |= live != liveAt(block->begin);
      liveAt(block->begin) = std::move(live);
    }
  }
  return liveIn;
}

std::vector<FrameType> stackMapElements(const std::vector<FrameType>& words) {
  std::vector<FrameType> elements;
  for (std::size_t word = 0; word < words.size(); word += words[word].isWide() ? 2 : 1) {
    if (words[word].kind == FrameType::Kind::Unresolved) {
      throw BadInput(fmt::format("its stack map needs the class {}, which is missing; add it with --library",
                                 displayName(words[word].name)));
    }
    elements.push_back(words[word]);
  }
  return elements;
}

std::vector<FrameType> liveLocalsOf(std::vector<FrameType> locals, const LiveSlots& live) {
  for (std::size_t slot = 0; slot < locals.size(); ++slot) {
    if (!live[slot] && locals[slot].kind != FrameType::Kind::UninitializedThis) locals[slot] = {};
  }
  while (!locals.empty() && locals.back().kind == FrameType::Kind::Top) locals.pop_back();
  return stackMapElements(locals);
}

StackMapFrame shortestFrame(InstructionIndex at, const std::vector<FrameType>& before,
                            const std::vector<FrameType>& locals, const std::vector<FrameType>& stack) {
  const auto [chopped, added] = std::ranges::mismatch(before, locals);
  const auto choppedCount = static_cast<unsigned>(before.end() - chopped);
  const auto addedCount = static_cast<unsigned>(locals.end() - added);
  const bool isShort = choppedCount + addedCount == 0 ? stack.size() <= 1
                                                      : stack.empty() && choppedCount * addedCount == 0 &&
                                                            choppedCount + addedCount <= 3;
  return isShort ? StackMapFrame{at, false, choppedCount, {added, locals.end()}, stack}
                 : StackMapFrame{at, true, 0, locals, stack};
}

}  // namespace

StackMap stackMapOf(const Method& method, const Code& code, const InferredTypes& types) {
  const std::vector<LiveSlots> live = liveSlotsAtBlocks(code, types);
  StackMap frames;
  std::vector<FrameType> before = stackMapElements(entryFrameOf(method).locals);
  for (std::size_t index = 0; index < types.blocks.size(); ++index) {
    const TypedBlock& block = types.blocks[index];
    if (!block.isJumpTarget) continue;
    std::vector<FrameType> locals = liveLocalsOf(block.entry->locals, live[index]);
    frames.push_back(shortestFrame(block.begin, before, locals, stackMapElements(block.entry->stack)));
    before = std::move(locals);
  }
  return frames;
}

}  // namespace jopt
