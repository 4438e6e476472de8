#include "classfile/model/origin.h"

#include <fmt/core.h>

#include <array>
#include <mutex>
#include <unordered_set>

#include "classfile/model/class.h"
#include "support/modified_utf8.h"

namespace jopt {

struct Origin::Frame {
  MemberRef method;
  Symbol file;
  std::uint32_t line = 0;
  Origin caller;
  Unrolling unrolling;

  bool operator==(const Frame&) const = default;
};

namespace {

struct OriginFrameHash {
  std::size_t operator()(const Origin::Frame& frame) const noexcept {
    return combineHashes(combineHashes(AddressHash()(frame.method), frame.line), frame.caller.hash());
  }
};

const Origin::Frame* internOriginFrame(const Origin::Frame& frame) {
  struct Shard {
    std::mutex mutex;
    std::unordered_set<Origin::Frame, OriginFrameHash> frames;
  };
  // Never destroyed: origins outlive every static that holds one.
  static auto& shards = *new std::array<Shard, 16>;
  Shard& shard = shards[frame.method.owner.hash() % shards.size()];
  const std::scoped_lock lock(shard.mutex);
  return &*shard.frames.insert(frame).first;
}

const Origin::Frame unknownOriginFrame;

}  // namespace

Origin::Origin(const MemberRef& method, Symbol file, std::uint32_t line)
    : Origin(method, file, line, Origin()) {}

Origin::Origin(const MemberRef& method, Symbol file, std::uint32_t line, Origin caller)
    : frame_(internOriginFrame({{method.owner, method.name, method.descriptor}, file, line, caller})) {}

const MemberRef& Origin::method() const {
  return known() ? frame_->method : unknownOriginFrame.method;
}

Symbol Origin::file() const {
  return known() ? frame_->file : Symbol();
}

std::uint32_t Origin::line() const {
  return known() ? frame_->line : 0;
}

Origin Origin::caller() const {
  return known() ? frame_->caller : Origin();
}

Origin Origin::inlinedAt(Origin call) const {
  if (!known()) return call;
  return Origin(internOriginFrame({method(), file(), line(), caller().inlinedAt(call), unrolling()}));
}

Unrolling Origin::unrolling() const {
  return known() ? frame_->unrolling : Unrolling();
}

Origin Origin::with(Unrolling unrolling) const {
  return known() ? Origin(internOriginFrame({method(), file(), line(), caller(), unrolling})) : *this;
}

Origin Origin::outermost() const {
  Origin frame = *this;
  while (frame.caller().known()) frame = frame.caller();
  return frame;
}

std::string Origin::place() const {
  if (!known()) return "an unknown place";
  if (line() == 0) return displayName(method());
  return fmt::format("{}:{}", file().empty() ? displayName(method()) : fromModifiedUtf8(file().view()),
                     line());
}

}  // namespace jopt
