#include <algorithm>
#include <map>

#include "ir/editing/editing.h"
#include "optimizer/lower/stack_code.h"

namespace jopt {
namespace {

/// Beyond this many, constants would only push each other into slow slots and fill the frame.
constexpr std::size_t mostHeldConstants = 6;

/// The values that come from outside the loop, each with how often the loop uses it.
std::map<ssa::Value, double> inputsOf(const ssa::Function& function, const ssa::ControlFlow& flow,
                                      LoopId loop, const std::vector<ssa::BlockId>& homes,
                                      const std::vector<double>& frequencies) {
  std::map<ssa::Value, double> inputs;
  for (const ssa::BlockId block : flow.loops[loop].vertices) {
    forEachUse(function, block, [&](ssa::Value use) {
      if (use < homes.size() && (homes[use] == ssa::noBlock || !flow.loops.contains(loop, homes[use])))
        inputs[use] += frequencies[block];
    });
  }
  return inputs;
}

}  // namespace

void copyLoopInputs(ssa::Function& function, const ssa::ControlFlow& flow,
                    const std::vector<double>& frequencies, const Context& context) {
  const Symbol owner = function.method->owner;
  const std::vector<ssa::BlockId> homes = definingBlocks(function, flow);
  for (LoopId loop = 0; loop < flow.loops.loops().size(); ++loop) {
    const ssa::BlockId preheader = preheaderOf(function, flow, loop);
    if (preheader == ssa::noBlock || !flow.loops[loop].children.empty()) continue;

    std::vector<ssa::Value> copied;
    std::vector<std::pair<double, ssa::Value>> constants;
    for (const auto& [value, uses] : inputsOf(function, flow, loop, homes, frequencies)) {
      const Type type = function[value].type;
      if (!function.isConstant(value)) {
        if (uses > 4 * frequencies[preheader]) copied.push_back(value);
      } else if (type != Type::Reference) {
        constexpr unsigned slowSlot = 4;
        const auto push =
            static_cast<double>(context.cyclesOf(owner, Instruction::push(function[value].constant())));
        const auto load = static_cast<double>(context.cyclesOf(owner, Instruction::load(type, slowSlot)));
        const double saving = uses * (push - load) - frequencies[preheader] * (push + load + 2);
        if (saving > 0) constants.emplace_back(-saving, value);
      }
    }
    std::ranges::sort(constants);
    for (std::size_t i = 0; i < std::min(constants.size(), mostHeldConstants); ++i)
      copied.push_back(constants[i].second);

    for (const ssa::Value value : copied) {
      const ssa::Value copy = function.addOperation(ssa::copyOpcode, function[value].type, {value},
                                                    function.blocks[preheader].exit.origin);
      function.blocks[preheader].body.push_back(copy);
      for (const ssa::BlockId block : flow.loops[loop].vertices) {
        forEachUse(function, block, [&](ssa::Value& use) {
          if (use == value) use = copy;
        });
      }
    }
  }
}

}  // namespace jopt
