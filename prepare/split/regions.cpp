#include "prepare/split/regions.h"

#include <algorithm>
#include <utility>

#include "classfile/model/descriptor.h"
#include "classfile/verify/type_rules.h"
#include "ir/graph/dominators.h"
#include "ir/graph/loops.h"

namespace jopt {
namespace {

/// Empty for what cannot be passed on, such as an object before its constructor.
Symbol descriptorOfFrameType(const FrameType& type) {
  switch (type.kind) {
    case FrameType::Kind::Int: return Symbol("I");
    case FrameType::Kind::Long: return Symbol("J");
    case FrameType::Kind::Float: return Symbol("F");
    case FrameType::Kind::Double: return Symbol("D");
    case FrameType::Kind::Object: return descriptorOfClass(type.name);
    default: return {};
  }
}

std::vector<Symbol> descriptorsAbove(const std::vector<FrameType>& stack, std::size_t base) {
  std::vector<Symbol> descriptors;
  for (std::size_t word = base; word < stack.size(); word += stack[word].isWide() ? 2 : 1)
    descriptors.push_back(descriptorOfFrameType(stack[word]));
  return descriptors;
}

bool readsLocal(const Instruction& instruction) {
  return isLocalLoad(instruction.opcode) || instruction.opcode == Opcode::iinc;
}

bool writesLocal(const Instruction& instruction) {
  return isLocalStore(instruction.opcode) || instruction.opcode == Opcode::iinc;
}

/// Between two statements, or two elements of an array initialiser.
bool startsStatement(const TypeFrame& frame, const Instruction& instruction) {
  return frame.stack.empty() || instruction.opcode == Opcode::dup;
}

}  // namespace

struct RegionFinder::Stretch {
  InstructionIndex begin;
  InstructionIndex end;
  Span needed;
  std::vector<InstructionIndex> exits;
  bool returns = false;
  unsigned lowestDepth = UINT32_MAX;
  Slots read;
  Slots written;
};

RegionFinder::RegionFinder(const Program& program, const Method& method, const InferredTypes& types,
                           LinkedCode linked, unsigned argumentWords)
    : program_(program),
      method_(method),
      code_(*method.code),
      linked_(std::move(linked)),
      argumentWords_(argumentWords),
      places_(code_.instructions.size()) {
  findFrames(types);
  findLiveSlots(types);
  tieLoops();
  for (InstructionIndex at = 0; at < places_.size(); ++at) {
    forEachTarget(code_.instructions[at],
                  [&](InstructionIndex target) { places_[target].sources.add({at, at + 1}); });
  }
  for (const ExceptionHandler& row : code_.handlers) {
    places_[row.handler].tied.add({row.begin, row.end});
    places_[row.handler].lowestDepth = 0;
  }
}

bool RegionFinder::isBoundToMethod(const Instruction& instruction) const {
  if (instruction.opcode == Opcode::monitorenter || instruction.opcode == Opcode::monitorexit) return true;
  if (instruction.opcode != Opcode::putfield) return false;
  const Field* field = program_.resolveField(instruction.member());
  return field != nullptr && field->flags.has(Flag::Final);
}

void RegionFinder::findFrames(const InferredTypes& types) {
  TypeRules rules(program_, method_, code_);
  TypeFrame& frame = rules.frame();
  for (const TypedBlock& block : types.blocks) {
    if (block.entry) frame = *block.entry;
    for (InstructionIndex at = block.begin; at < block.end; ++at) {
      const Instruction& instruction = code_.instructions[at];
      Place& place = places_[at];
      if (!block.entry || frame.thisIsUninitialized || isBoundToMethod(instruction))
        place.tied = {0, noInstruction};
      if (!block.entry) continue;
      if (at == block.begin || startsStatement(frame, instruction)) place.frame = frame;
      place.lowestDepth = frame.stack.size() - stackEffectOf(instruction).poppedWords;
      rules.apply(at);
    }
  }
}

void RegionFinder::findLiveSlots(const InferredTypes& types) {
  for (bool changed = true; std::exchange(changed, false);) {
    for (auto at = static_cast<InstructionIndex>(places_.size()); at-- > 0;) {
      const Instruction& instruction = code_.instructions[at];
      Slots live =
          fallsThrough(instruction.opcode) && at + 1 < places_.size() ? places_[at + 1].live : Slots();
      forEachTarget(instruction, [&](InstructionIndex target) { live |= places_[target].live; });
      if (writesLocal(instruction) || readsLocal(instruction))
        live[instruction.slot] = readsLocal(instruction);
      for (const ExceptionHandler* row : types.blocks[types.blockOf[at]].handlers)
        live |= places_[row->handler].live;
      changed |= std::exchange(places_[at].live, live) != live;
    }
  }
}

/// A loop's header moves only with all of it. So does the step of its counter, or no bound could be derived.
void RegionFinder::tieLoops() {
  const Cfg cfg(code_);
  const DominatorTree dominators(cfg.graph());
  const LoopTree loops(cfg.graph());
  for (LoopId id = 0; id < loops.loops().size(); ++id) {
    const Loop& loop = loops[id];
    Span whole;
    Slots tested;
    for (const Vertex vertex : loop.vertices) {
      const Cfg::Block& block = cfg.blocks()[vertex];
      whole.add({block.begin, block.end});
      if (std::ranges::all_of(block.successors, [&](Vertex next) { return loops.contains(id, next); }))
        continue;
      for (InstructionIndex at = block.begin; at < block.end; ++at) {
        if (readsLocal(code_.instructions[at])) tested.set(code_.instructions[at].slot);
      }
    }
    places_[cfg.blocks()[loop.header].begin].tied.add(whole);
    for (InstructionIndex at = whole.begin; at < whole.end; ++at) {
      const Instruction& store = code_.instructions[at];
      const auto follows = [&](Vertex latch) { return dominators.dominates(cfg.blockOf(at), latch); };
      if (writesLocal(store) && tested[store.slot] && std::ranges::all_of(loop.latches, follows))
        places_[at].tied.add(whole);
    }
  }
}

unsigned RegionFinder::offsetOf(InstructionIndex at) const {
  return at < places_.size() ? linked_.instructions[at].offset : linked_.bytes;
}

void RegionFinder::grow(Stretch& stretch) const {
  const InstructionIndex at = stretch.end++;
  const Instruction& instruction = code_.instructions[at];
  stretch.needed.add(places_[at].tied);
  if (at != stretch.begin) stretch.needed.add(places_[at].sources);
  std::erase(stretch.exits, at);
  const auto goOnAt = [&](InstructionIndex target) {
    if ((target < stretch.begin || target > at) && std::ranges::count(stretch.exits, target) == 0)
      stretch.exits.push_back(target);
  };
  forEachTarget(instruction, goOnAt);
  if (fallsThrough(instruction.opcode)) goOnAt(at + 1);
  stretch.returns |= isReturn(instruction.opcode);
  stretch.lowestDepth = std::min(stretch.lowestDepth, places_[at].lowestDepth);
  if (readsLocal(instruction)) stretch.read.set(instruction.slot);
  if (writesLocal(instruction)) stretch.written.set(instruction.slot);
}

/// A handler that stays behind must cover all of the stretch, be tried after those that move, and need no
/// local that the stretch writes.
bool RegionFinder::keepsHandlers(const Stretch& stretch) const {
  bool isCovered = false;
  for (const ExceptionHandler& row : code_.handlers) {
    if (row.end <= stretch.begin || row.begin >= stretch.end) continue;
    if (stretch.begin <= row.handler && row.handler < stretch.end) {
      if (isCovered) return false;
      continue;
    }
    if (row.begin > stretch.begin || row.end < stretch.end) return false;
    if ((stretch.written & places_[row.handler].live).any()) return false;
    isCovered = true;
  }
  return true;
}

bool RegionFinder::findResult(const Stretch& stretch, unsigned base, CodeRegion& region) const {
  if (region.next == noInstruction) {
    region.result = signatureOf(method_.descriptor).result;
    return true;
  }
  const Place& next = places_[region.next];
  const Slots outputs = stretch.written & next.live;
  if (!next.frame || outputs.count() > 1) return false;
  std::vector<Symbol> results = descriptorsAbove(next.frame->stack, base);
  for (unsigned slot = 0; slot < next.frame->locals.size(); ++slot) {
    if (!outputs[slot]) continue;
    results.push_back(descriptorOfFrameType(next.frame->locals[slot]));
    region.output = slot;
  }
  region.result = results.empty() ? Symbol("V") : results.front();
  return results.size() <= 1 && !region.result.empty();
}

std::optional<CodeRegion> RegionFinder::regionOf(const Stretch& stretch) const {
  if (stretch.needed.end > stretch.end || stretch.exits.size() > (stretch.returns ? 0 : 1))
    return std::nullopt;
  CodeRegion region{stretch.begin, stretch.end,
                    stretch.exits.empty() ? noInstruction : stretch.exits.front()};
  const unsigned base = stretch.exits.empty() ? 0 : stretch.lowestDepth;
  if (!findResult(stretch, base, region) || !keepsHandlers(stretch)) return std::nullopt;

  const Place& start = places_[stretch.begin];
  region.operands = descriptorsAbove(start.frame->stack, base);
  std::size_t words = start.frame->stack.size() - base;
  for (unsigned slot = 0; slot < start.frame->locals.size(); ++slot) {
    if (!start.live[slot] || !(stretch.read[slot] || region.output == slot)) continue;
    region.inputs.push_back({slot, descriptorOfFrameType(start.frame->locals[slot])});
    words += start.frame->locals[slot].isWide() ? 2 : 1;
  }
  if (words > argumentWords_ || std::ranges::count(region.operands, Symbol()) > 0 ||
      std::ranges::count(region.inputs, Symbol(), &CodeRegion::Local::descriptor) > 0)
    return std::nullopt;

  constexpr int invokeStoreAndJump = 3 + 2 + 3;
  region.bytes = offsetOf(region.end) - offsetOf(region.begin);
  region.saving =
      static_cast<int>(region.bytes) - 2 * static_cast<int>(region.inputs.size()) - invokeStoreAndJump;
  return region;
}

void RegionFinder::improve(std::optional<CodeRegion>& best, InstructionIndex begin, unsigned maxBytes,
                           const Filter& stays) const {
  if (!places_[begin].frame) return;
  for (Stretch stretch{begin, begin};
       stretch.end < places_.size() && !stays(code_.instructions[stretch.end]);) {
    grow(stretch);
    const unsigned bytes = offsetOf(stretch.end) - offsetOf(begin);
    if (bytes > maxBytes || stretch.needed.begin < begin || stretch.needed.end == noInstruction) break;
    if (best && bytes <= best->bytes) continue;
    std::optional<CodeRegion> region = regionOf(stretch);
    if (region && region->saving > (best ? best->saving : 0)) best = std::move(region);
  }
}

std::optional<CodeRegion> RegionFinder::best(unsigned maxBytes, const Filter& stays) const {
  std::optional<CodeRegion> best;
  for (InstructionIndex begin = 0; begin < places_.size(); ++begin) {
    const std::optional<TypeFrame>& frame = places_[begin].frame;
    if (frame && startsStatement(*frame, code_.instructions[begin])) improve(best, begin, maxBytes, stays);
  }
  return best;
}

std::optional<CodeRegion> RegionFinder::bestFrom(InstructionIndex begin) const {
  std::optional<CodeRegion> best;
  improve(best, begin, UINT32_MAX, [](const Instruction&) { return false; });
  return best;
}

}  // namespace jopt
