#include "wcet/model/method_shape.h"

namespace jopt {

MethodShape::MethodShape(std::uint32_t number, const Method& shaped, const LinkModel& links)
    : id(number),
      method(shaped),
      code(*shaped.code),
      linked(links.linked(shaped)),
      cfg(code),
      loops(cfg.graph()) {}

LoopId MethodShape::loopStartedBy(InstructionIndex index) const {
  if (index >= code.instructions.size()) return noLoop;
  const Vertex block = cfg.blockOf(index);
  return cfg.blocks()[block].begin == index ? loops.loopHeadedBy(block) : noLoop;
}

bool MethodShape::contains(LoopId loop, InstructionIndex index) const {
  return loop == noLoop || (index != noInstruction && loops.contains(loop, cfg.blockOf(index)));
}

std::string MethodShape::placeOf(InstructionIndex index) const {
  const Origin origin = instruction(index).origin;
  return origin.known() ? origin.place() : displayName(method.ref());
}

}  // namespace jopt
