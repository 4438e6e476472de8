#include "classfile/format/stack_map_table.h"

#include <fmt/core.h>

#include <algorithm>

namespace jopt {
namespace {

// The frame types of JVMS 4.7.4. Chopping and appending count down and up from sameFrameExtended.
constexpr unsigned oneStackItemFrame = 64;
constexpr unsigned firstReservedFrame = 128;
constexpr unsigned oneStackItemFrameExtended = 247;
constexpr unsigned sameFrameExtended = 251;
constexpr unsigned fullFrame = 255;

}  // namespace

InstructionIndex indexOfOffset(const std::vector<unsigned>& offsets, unsigned offset) {
  const auto found = std::ranges::lower_bound(offsets, offset);
  if (found == offsets.end() || *found != offset)
    throw BadInput(fmt::format("a table names offset {}, where no instruction starts", offset));
  return static_cast<InstructionIndex>(found - offsets.begin());
}

StackMap readStackMapTable(std::string_view content, PoolReader& pool, const std::vector<unsigned>& offsets) {
  using enum FrameType::Kind;
  ByteReader in(content);
  const auto readTypes = [&](unsigned count) {
    std::vector<FrameType> types(count);
    for (FrameType& type : types) {
      type.kind = static_cast<FrameType::Kind>(in.u1());
      if (type.kind > Uninitialized) throw BadInput("a stack map has a type of unknown kind");
      if (type.kind == Object) type.name = pool.className(in.u2());
      if (type.kind == Uninitialized) type.at = indexOfOffset(offsets, in.u2());
    }
    return types;
  };
  StackMap frames(in.u2());
  unsigned next = 0;
  for (StackMapFrame& frame : frames) {
    const unsigned type = in.u1();
    if (firstReservedFrame <= type && type < oneStackItemFrameExtended)
      throw BadInput("a stack map has a frame of unknown kind");
    const unsigned offset = next + (type < firstReservedFrame ? type % oneStackItemFrame : in.u2());
    next = offset + 1;
    frame.at = indexOfOffset(offsets, offset);
    frame.isFull = type == fullFrame;
    if (frame.isFull) {
      frame.locals = readTypes(in.u2());
      frame.stack = readTypes(in.u2());
    } else if (type >= sameFrameExtended) {
      frame.locals = readTypes(type - sameFrameExtended);
    } else if (type > oneStackItemFrameExtended) {
      frame.choppedLocals = sameFrameExtended - type;
    } else if (type >= oneStackItemFrame) {
      frame.stack = readTypes(1);
    }
  }
  in.expectEnd();
  return frames;
}

void writeStackMapTable(ByteWriter& out, const StackMap& frames, PoolWriter& pool,
                        const std::vector<unsigned>& offsets) {
  const auto writeTypes = [&](const std::vector<FrameType>& types, bool withCount) {
    if (withCount) out.count(types.size());
    for (const FrameType& type : types) {
      out.u1(static_cast<unsigned>(type.kind));
      if (type.kind == FrameType::Kind::Object) out.u2(pool.className(type.name));
      if (type.kind == FrameType::Kind::Uninitialized) out.u2(offsets[type.at]);
    }
  };
  out.count(frames.size());
  unsigned next = 0;
  for (const StackMapFrame& frame : frames) {
    const unsigned delta = offsets[frame.at] - next;
    next = offsets[frame.at] + 1;
    if (!frame.isFull && frame.choppedLocals == 0 && frame.locals.empty() && delta < oneStackItemFrame) {
      out.u1(delta + (frame.stack.empty() ? 0 : oneStackItemFrame));
    } else {
      const std::size_t shortType = frame.stack.empty()
                                        ? sameFrameExtended - frame.choppedLocals + frame.locals.size()
                                        : oneStackItemFrameExtended;
      out.u1(frame.isFull ? fullFrame : shortType);
      out.u2(delta);
    }
    writeTypes(frame.locals, frame.isFull);
    writeTypes(frame.stack, frame.isFull);
  }
}

}  // namespace jopt
