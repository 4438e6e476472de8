// clearStaleSlots of stack_code.h. SSA form has no dead stores, so `buffer = null` is gone, and inlined
// locals and reused loads outlive their frames and fields. Liveness says which slots may be cleared, and a
// forward walk which need it.

#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <cstdint>
#include <optional>
#include <utility>

#include "optimizer/context/lifetimes.h"
#include "optimizer/lower/stack_code.h"

namespace jopt {
namespace {

using Kind = StackOp::Kind;

/// What a slot may hold, in the order of how soon it must be cleared.
enum class SlotContent : std::uint8_t {
  Harmless,
  Leftover,    ///< A word of an earlier frame. JOP does not clear locals, and takes any word that fits for a
               ///< reference.
  Perishable,  ///< See isPerishable.
  Nulled,  ///< What the input clears on purpose. On JOP it would become a leftover when the method returns.
};

class SlotClearing {
 public:
  SlotClearing(StackCode& code, const std::vector<unsigned>& slots, const Context& context)
      : code_(code),
        slots_(slots),
        context_(context),
        seesLeftovers_(context.target.traits().collectorSeesLeftovers),
        checks_(code.blocks.size()) {}

  void run() {
    if (!findChecks()) return;
    findLiveSlots();
    findContents();
    for (const ssa::BlockId block : code_.order) {
      std::vector<StackOp> ops;
      walk(block, &ops);
      code_.blocks[block] = std::move(ops);
    }
  }

 private:
  using Contents = std::vector<SlotContent>;
  using SlotSet = boost::dynamic_bitset<>;

  /// A place where no dead slot may hold `least` or more.
  struct Check {
    std::size_t position;  ///< Of the op that it precedes.
    SlotContent least;
    SlotSet live;
  };

  unsigned wordsIn(Register reg) const { return wordsOf(code_.typeOf(reg)); }

  SlotContent contentOf(Register reg) const {
    if (!isPerishable(context_, code_.function, reg)) return SlotContent::Harmless;
    return code_.function[reg].hold == ssa::Hold::UntilNulled ? SlotContent::Nulled : SlotContent::Perishable;
  }

  std::optional<SlotContent> leastSeenBy(const StackOp& op) const {
    if (op.kind != Kind::Node) return std::nullopt;
    const Effect effect = context_.effectOf(code_.function, op.operand);
    if (!context_.effects.mayCollect(effect)) return std::nullopt;
    return effect.allocates && seesLeftovers_ ? SlotContent::Leftover : SlotContent::Perishable;
  }

  bool findChecks() {
    slotCount_ = code_.function.method->argumentWords();
    const bool hasNulled =
        std::ranges::count(code_.function.nodes, ssa::Hold::UntilNulled, &ssa::Node::hold) > 0;
    for (const ssa::BlockId block : code_.order) {
      const std::vector<StackOp>& ops = code_.blocks[block];
      for (std::size_t position = 0; position < ops.size(); ++position) {
        const StackOp& op = ops[position];
        if (op.touchesRegister()) slotCount_ = std::max(slotCount_, slots_[op.operand] + wordsIn(op.operand));
        if (const std::optional<SlotContent> least = leastSeenBy(op))
          checks_[block].push_back({position, *least});
      }
      if (hasNulled && seesLeftovers_ && isReturn(code_.function.blocks[block].exit.opcode))
        checks_[block].push_back({ops.size(), SlotContent::Nulled});
    }
    return std::ranges::any_of(checks_, [](const std::vector<Check>& checks) { return !checks.empty(); });
  }

  void findLiveSlots() {
    std::vector<SlotSet> liveIn(code_.blocks.size(), SlotSet(slotCount_));
    for (bool changed = true; std::exchange(changed, false);) {
      for (auto block = code_.order.rbegin(); block != code_.order.rend(); ++block) {
        SlotSet live(slotCount_);
        for (const ssa::Edge& edge : code_.function.blocks[*block].exit.edges) live |= liveIn[edge.target];
        const std::vector<StackOp>& ops = code_.blocks[*block];
        auto check = checks_[*block].rbegin();
        for (std::size_t position = ops.size() + 1; position-- > 0;) {
          if (position < ops.size() && ops[position].touchesRegister())
            live.set(slots_[ops[position].operand], wordsIn(ops[position].operand),
                     ops[position].kind == Kind::Load);
          if (check != checks_[*block].rend() && check->position == position) check++->live = live;
        }
        changed |= live != liveIn[*block];
        liveIn[*block] = std::move(live);
      }
    }
  }

  void findContents() {
    contentsIn_.assign(code_.blocks.size(), Contents(slotCount_, SlotContent::Harmless));
    Contents& atEntry = contentsIn_[ssa::entryBlock];
    std::fill(atEntry.begin() + code_.function.method->argumentWords(), atEntry.end(), SlotContent::Leftover);
    for (const Register argument : code_.arguments) atEntry[slots_[argument]] = contentOf(argument);
    for (bool changed = true; std::exchange(changed, false);) {
      for (const ssa::BlockId block : code_.order) {
        const auto [atEnd, atThrow] = walk(block, nullptr);
        for (const ssa::Edge& edge : code_.function.blocks[block].exit.edges) {
          for (unsigned slot = 0; slot < slotCount_; ++slot) {
            const SlotContent brought = edge.exceptional ? std::max(atEnd[slot], atThrow[slot]) : atEnd[slot];
            changed |= brought > contentsIn_[edge.target][slot];
            contentsIn_[edge.target][slot] = std::max(contentsIn_[edge.target][slot], brought);
          }
        }
      }
    }
  }

  /// Gives the contents at the end of the block, and before its last node, which is the one that may throw.
  /// Appends the ops, with their clearing, to `out` unless that is null.
  std::pair<Contents, Contents> walk(ssa::BlockId block, std::vector<StackOp>* out) const {
    const std::vector<StackOp>& ops = code_.blocks[block];
    Contents contents = contentsIn_[block];
    Contents beforeLastNode = contents;
    auto check = checks_[block].begin();
    for (std::size_t position = 0; position <= ops.size(); ++position) {
      if (check != checks_[block].end() && check->position == position) clear(*check++, contents, out);
      if (position == ops.size()) break;
      const StackOp& op = ops[position];
      if (op.kind == Kind::Store)
        std::fill_n(contents.begin() + slots_[op.operand], wordsIn(op.operand), contentOf(op.operand));
      if (op.kind == Kind::Node && code_.function.blocks[block].exit.hasHandlers()) beforeLastNode = contents;
      if (out) out->push_back(op);
    }
    return {contents, beforeLastNode};
  }

  static void clear(const Check& check, Contents& contents, std::vector<StackOp>* out) {
    for (unsigned slot = 0; slot < contents.size(); ++slot) {
      if (check.live[slot] || contents[slot] < check.least) continue;
      contents[slot] = SlotContent::Harmless;
      if (out) out->push_back({Kind::Clear, slot});
    }
  }

  StackCode& code_;
  const std::vector<unsigned>& slots_;
  const Context& context_;
  const bool seesLeftovers_;
  unsigned slotCount_ = 0;
  std::vector<std::vector<Check>> checks_;  ///< By block.
  std::vector<Contents> contentsIn_;        ///< By block.
};

}  // namespace

void clearStaleSlots(StackCode& code, const std::vector<unsigned>& slots, const Context& context) {
  SlotClearing(code, slots, context).run();
}

}  // namespace jopt
