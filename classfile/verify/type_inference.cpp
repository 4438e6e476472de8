#include "classfile/verify/type_inference.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "classfile/model/listing.h"
#include "classfile/verify/type_rules.h"

namespace jopt {
namespace {

// Limits on memory and time, far above what compilers write.
constexpr std::size_t maxStoredFrameWords = std::size_t{1} << 24;
constexpr std::size_t maxInferenceSteps = std::size_t{1} << 29;

class TypeInference {
 public:
  TypeInference(const Program& program, const Method& method, const Code& code)
      : program_(program),
        method_(method),
        code_(code),
        rules_(program, method, code),
        frame_(rules_.frame()),
        blocks_(result_.blocks) {}

  InferredTypes run() && {
    try {
      findBlocks();
      enter();
      while (!pending_.empty()) walk(blocks_[pending_.extract(pending_.begin()).value()]);
      checkFramesCanBeWritten();
    } catch (const TypeError& error) {
      const std::string instruction = at_ < size() ? textOf(code_.instructions[at_]) + ": " : "";
      result_.failure = {at_, instruction + error.what()};
    }
    return std::move(result_);
  }

 private:
  InstructionIndex size() const { return static_cast<InstructionIndex>(code_.instructions.size()); }
  TypedBlock& blockAt(InstructionIndex at) { return blocks_[result_.blockOf[at]]; }

  static void charge(std::size_t& spent, std::size_t amount, std::size_t limit) {
    spent += amount;
    if (spent > limit) throw TypeError("the method is too complex to verify");
  }
  void chargeSteps(std::size_t steps) { charge(steps_, steps, maxInferenceSteps); }

  void findBlocks() {
    if (size() == 0) throw TypeError("the method has no instructions");
    enum class Start : std::uint8_t { No, Block, Target };
    std::vector<Start> starts(size() + 1);
    const auto mark = [&](InstructionIndex at, Start start) {
      if (at >= size() + (start == Start::Block ? 1 : 0))
        throw TypeError("a jump or a handler leaves the code");
      starts[at] = std::max(starts[at], start);
    };
    for (at_ = 0; at_ < size(); ++at_) {
      const Instruction& instruction = code_.instructions[at_];
      const Opcode opcode = instruction.opcode;
      if (isConditionalBranch(opcode) || isBetween(opcode, Opcode::goto_, Opcode::jsr) || isSwitch(opcode))
        mark(instruction.target, Start::Target);
      forEachTarget(instruction, [&](InstructionIndex target) { mark(target, Start::Target); });
      if (instruction.target != noInstruction || !fallsThrough(opcode)) mark(at_ + 1, Start::Block);
      if (at_ == 0 || opcode == Opcode::jsr || opcode == Opcode::ret) mark(at_, Start::Block);
    }
    for (const ExceptionHandler& handler : code_.handlers) {
      if (handler.begin >= handler.end) throw TypeError("a handler covers no instruction");
      mark(handler.begin, Start::Block);
      mark(handler.end, Start::Block);
      mark(handler.handler, Start::Target);
    }
    for (InstructionIndex at = 0; at < size(); ++at) {
      if (starts[at] != Start::No) blocks_.push_back({at, at, starts[at] == Start::Target});
      ++blocks_.back().end;
      result_.blockOf.push_back(static_cast<std::uint32_t>(blocks_.size() - 1));
    }
    for (const ExceptionHandler& handler : code_.handlers) {
      at_ = handler.handler;
      rules_.expectAssignable(caughtBy(handler), caughtBy({}));
      for (InstructionIndex at = handler.begin; at < handler.end; at = blockAt(at).end) {
        charge(storedWords_, 1, maxStoredFrameWords);
        blockAt(at).handlers.push_back(&handler);
      }
    }
  }

  static FrameType caughtBy(const ExceptionHandler& handler) {
    static const Symbol throwable("java/lang/Throwable");
    return FrameType::object(handler.catchType.empty() ? throwable : handler.catchType);
  }

  void enter() {
    at_ = 0;
    frame_ = entryFrameOf(method_);
    if (frame_.locals.size() > code_.maxLocals) throw TypeError("the arguments do not fit into max_locals");
    frame_.locals.resize(
        std::max<std::size_t>(frame_.locals.size(), std::min(slotsUsed(code_), code_.maxLocals)));
    flowTo(0, frame_.stack);
  }

  void walk(const TypedBlock& block) {
    frame_ = *block.entry;
    bool localsAreNew = true;
    for (at_ = block.begin; at_ < block.end; ++at_) {
      const Opcode opcode = code_.instructions[at_].opcode;
      if (localsAreNew) flowToHandlers(block);
      rules_.apply(at_);
      const bool scansFrame = opcode == Opcode::new_ || opcode == Opcode::invokespecial;
      chargeSteps(scansFrame ? frame_.locals.size() + frame_.stack.size() : 1);
      // The JVM checks a handler against the frames both before and after a constructor.
      if (scansFrame) flowToHandlers(block);
      localsAreNew = isLocalStore(opcode);
      noteFirstMissing();
    }
    at_ = block.end - 1;
    const Instruction& last = code_.instructions[at_];
    forEachTarget(last, [&](InstructionIndex target) { jumpTo(target); });
    if (fallsThrough(last.opcode)) flowTo(block.end, frame_.stack);
    if (last.opcode == Opcode::jsr) revisitSubroutineReturns();
    if (last.opcode == Opcode::ret) returnFromSubroutine(frame_.locals[last.slot].at);
    noteFirstMissing();
  }

  void noteFirstMissing() {
    if (result_.failure || rules_.firstMissing().empty()) return;
    result_.failure = {
        at_, fmt::format("{} or one of its supertypes is missing", displayName(rules_.firstMissing())), true};
  }

  void flowToHandlers(const TypedBlock& block) {
    for (const ExceptionHandler* handler : block.handlers) {
      if (code_.maxStack == 0) throw TypeError("a handler needs a word of max_stack");
      flowTo(handler->handler, {caughtBy(*handler)});
    }
  }

  void jumpTo(InstructionIndex target) {
    const auto isNewObject = [](const FrameType& type) {
      return type.kind == FrameType::Kind::Uninitialized;
    };
    const auto keepsNewObjects = [&](const std::vector<FrameType>& here,
                                     const std::vector<FrameType>& there) {
      return std::ranges::equal(here, there, [&](const FrameType& one, const FrameType& other) {
        return !isNewObject(one) || one == other;
      });
    };
    const std::optional<TypeFrame>& known = blockAt(target).entry;
    if (rules_.classVersion() < stackMapVersion && target <= at_ && known &&
        !keepsNewObjects(frame_.locals, known->locals)) {
      throw TypeError("an uninitialized object goes round a loop");
    }
    flowTo(target, frame_.stack);
  }

  void flowTo(InstructionIndex target, const std::vector<FrameType>& stack) {
    if (target == size()) throw TypeError("control runs off the end of the code");
    const std::size_t words = 1 + frame_.locals.size() + stack.size();
    chargeSteps(words);
    std::optional<TypeFrame>& entry = blockAt(target).entry;
    if (!entry) {
      charge(storedWords_, words, maxStoredFrameWords);
      entry = {frame_.locals, stack, frame_.thisIsUninitialized};
    } else if (!mergeInto(*entry, stack)) {
      return;
    }
    pending_.insert(result_.blockOf[target]);
  }

  /// Returns whether `entry` has changed.
  bool mergeInto(TypeFrame& entry, const std::vector<FrameType>& stack) {
    if (entry.stack.size() != stack.size()) throw TypeError("paths with stacks of different heights meet");
    bool changed = frame_.thisIsUninitialized && !entry.thisIsUninitialized;
    entry.thisIsUninitialized |= frame_.thisIsUninitialized;
    const auto merge = [&](FrameType& known, const FrameType& arriving) {
      const FrameType merged = mergeTypes(program_, known, arriving);
      changed |= std::exchange(known, merged) != merged;
    };
    for (std::size_t slot = 0; slot < entry.locals.size(); ++slot) {
      if (entry.locals[slot] != frame_.locals[slot]) merge(entry.locals[slot], frame_.locals[slot]);
    }
    for (std::size_t word = 0; word < stack.size(); ++word) {
      const FrameType known = entry.stack[word];
      if (known == stack[word]) continue;
      merge(entry.stack[word], stack[word]);
      if (entry.stack[word].kind == FrameType::Kind::Unresolved) rules_.noteMissing(entry.stack[word].name);
      if (entry.stack[word].kind == FrameType::Kind::Top) {
        throw TypeError(fmt::format("{} and {} meet on the stack", textOf(known), textOf(stack[word])));
      }
    }
    return changed;
  }

  void revisitSubroutineReturns() {
    chargeSteps(blocks_.size());
    for (const TypedBlock& block : blocks_) {
      if (block.entry && code_.instructions[block.begin].opcode == Opcode::ret)
        pending_.insert(result_.blockOf[block.begin]);
    }
  }

  /// Each caller gets back its own types for the locals that the subroutine does not write.
  void returnFromSubroutine(InstructionIndex start) {
    const std::vector<bool> written = slotsWrittenFrom(start);
    const std::vector<FrameType> atReturn = frame_.locals;
    for (const TypedBlock& block : blocks_) {
      const Instruction& call = code_.instructions[block.begin];
      if (call.opcode != Opcode::jsr || call.target != start || !block.entry) continue;
      for (std::size_t slot = 0; slot < atReturn.size(); ++slot) {
        const bool isTouched = written[slot] || (written[slot + 1] && block.entry->locals[slot].isWide());
        frame_.locals[slot] = isTouched ? atReturn[slot] : block.entry->locals[slot];
      }
      flowTo(block.end, frame_.stack);
    }
  }

  std::vector<bool> slotsWrittenFrom(InstructionIndex start) {
    chargeSteps(size() + storedWords_);
    std::vector<bool> written(slotsUsed(code_) + frame_.locals.size() + 1);
    std::vector<bool> seen(size());
    for (std::vector<InstructionIndex> pending{start}; !pending.empty();) {
      const InstructionIndex at = pending.back();
      pending.pop_back();
      if (at == size() || seen[at]) continue;
      seen[at] = true;
      const Instruction& instruction = code_.instructions[at];
      if (isLocalStore(instruction.opcode))
        std::fill_n(written.begin() + instruction.slot, wordsOf(movedType(instruction.opcode)), true);
      forEachTarget(instruction, [&](InstructionIndex target) { pending.push_back(target); });
      if (fallsThrough(instruction.opcode) || instruction.opcode == Opcode::jsr) pending.push_back(at + 1);
      if (at != blockAt(at).begin) continue;
      for (const ExceptionHandler* handler : blockAt(at).handlers) {
        if (handler->begin == at) pending.push_back(handler->handler);
      }
    }
    return written;
  }

  /// A stack map says that `this` is uninitialized only by having it in a local.
  void checkFramesCanBeWritten() {
    if (rules_.classVersion() < stackMapVersion) return;
    for (const TypedBlock& block : blocks_) {
      if (block.isJumpTarget && block.entry && block.entry->thisIsUninitialized &&
          std::ranges::count(block.entry->locals, FrameType{FrameType::Kind::UninitializedThis}) == 0) {
        at_ = block.begin;
        throw TypeError("no local holds the uninitialized this where paths meet");
      }
    }
  }

  const Program& program_;
  const Method& method_;
  const Code& code_;
  TypeRules rules_;
  TypeFrame& frame_;
  InferredTypes result_;
  std::vector<TypedBlock>& blocks_;
  std::set<std::uint32_t> pending_;
  InstructionIndex at_ = 0;
  std::size_t steps_ = 0;
  std::size_t storedWords_ = 0;
};

}  // namespace

InferredTypes inferTypes(const Program& program, const Method& method, const Code& code) {
  return TypeInference(program, method, code).run();
}

}  // namespace jopt
