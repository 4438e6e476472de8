// A copy of a callee for the constants that calls pass it. Unlike an inlined copy, it serves all such calls.
//
//     scale(x, 4) + scale(y, 4)    becomes    scale$1(x) + scale$1(y)

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "classfile/model/descriptor.h"
#include "ir/editing/duplication.h"
#include "ir/editing/editing.h"
#include "optimizer/candidates/candidate.h"
#include "prepare/legalize/rewrite.h"

namespace jopt {
namespace {

/// The calls in one method that pass the same constants to the same callee.
struct ConstantCalls {
  const Method* callee = nullptr;
  std::vector<std::optional<Constant>> constants;  ///< By parameter.
  std::vector<ssa::Value> calls;
  double frequency = 0;
};

/// A constant that the callee does not use would only keep calls from sharing a copy.
std::vector<std::optional<Constant>> usefulConstants(const ssa::Function& caller, const ssa::Node& call,
                                                     const ssa::Function& callee) {
  std::vector<std::optional<Constant>> constants(call.operands.size());
  std::vector<unsigned> uses;
  for (std::size_t i = 0; i < constants.size(); ++i) {
    const ssa::Value argument = call.operands[i];
    if (!caller.intConstant(argument) && !caller.longConstant(argument) && !caller.isNull(argument)) continue;
    if (uses.empty()) uses = useCounts(callee, ssa::ControlFlow(callee));
    if (uses[callee.parameters[i]] > 0) constants[i] = caller[argument].constant();
  }
  return constants;
}

/// `(_, 3, null)`.
std::string textOfArguments(const std::vector<std::optional<Constant>>& constants) {
  std::vector<std::string> words;
  for (const std::optional<Constant>& constant : constants) {
    if (!constant) {
      words.emplace_back("_");
    } else if (const auto* number = std::get_if<std::int32_t>(&*constant)) {
      words.push_back(std::to_string(*number));
    } else {
      const auto* wide = std::get_if<std::int64_t>(&*constant);
      words.push_back(wide ? std::to_string(*wide) : "null");
    }
  }
  return fmt::format("({})", fmt::join(words, ", "));
}

/// By the full name of the callee, with the arguments.
std::map<std::string, ConstantCalls> findConstantCalls(const MethodView& view) {
  const Context& context = view.context;
  std::map<std::string, ConstantCalls> found;
  for (const ssa::BlockId block : view.flow.order) {
    if (view.function.blocks[block].offPath) continue;
    for (const ssa::Value value : view.function.blocks[block].body) {
      const ssa::Node& call = view.function[value];
      if (call.kind != ssa::NodeKind::Operation || !isInvoke(call.opcode)) continue;
      const CallTargets& targets =
          context.calls.targets(view.function.method->owner, call.opcode, call.member());
      if (!targets.complete || targets.methods.size() != 1) continue;
      const Method& callee = *targets.methods.front();
      const ssa::Function* body = view.bodies.functionOf(callee);
      if (!body || callee.isConstructor()) continue;
      std::vector<std::optional<Constant>> constants = usefulConstants(view.function, call, *body);
      if (std::ranges::none_of(constants, &std::optional<Constant>::has_value)) continue;
      // The copy is static, and so checks no receiver.
      if (!callee.isStatic() && context.detectsNull(view.function, call) &&
          view.values().at(call.operands[0], block).maybeNull)
        continue;
      ConstantCalls& group = found[fullName(callee.ref()) + textOfArguments(constants)];
      group.callee = &callee;
      group.constants = std::move(constants);
      group.calls.push_back(value);
      group.frequency += view.frequencies[block];
    }
  }
  return found;
}

std::string reasonNotToSpecialise(const Context& context, const Method& callee) {
  if (callee.flags.has(Flag::Synchronized)) return "the callee is synchronized";
  if (context.calls.isRecursive(callee)) return "the callee is recursive";
  if (std::ranges::count(context.calls.usage().entries, callee.ref()) > 0)
    return "an entry stays a real call";
  return {};
}

HelperDraft copyWithConstants(const Program& program, const ssa::Function& callee,
                              const ConstantCalls& group) {
  const std::vector<Symbol> descriptors = parametersOf(*group.callee);
  std::vector<Symbol> remaining;
  ssa::Function copy;
  std::vector<ssa::Value> values(callee.nodes.size(), ssa::noValue);
  for (std::size_t i = 0; i < descriptors.size(); ++i) {
    ssa::Value& value = values[callee.parameters[i]];
    if (const std::optional<Constant>& constant = group.constants[i]) {
      value = copy.constant(*constant);
      continue;
    }
    value = copy.add({.kind = ssa::NodeKind::Parameter,
                      .type = typeOfDescriptor(descriptors[i]),
                      .immediate = static_cast<std::int32_t>(remaining.size())});
    copy.parameters.push_back(value);
    remaining.push_back(descriptors[i]);
  }
  copyBlocks(callee, reversePostorder(graphOf(callee)), copy, values);
  return {declareHelper(*program.findClass(group.callee->owner), *group.callee, remaining,
                        signatureOf(group.callee->descriptor).result),
          std::move(copy)};
}

void callSpecialised(Rewrite& rewrite, const ConstantCalls& group) {
  const Context& context = rewrite.context;
  for (const ssa::Value value : group.calls) {
    ssa::Node& call = rewrite.function[value];
    ssa::Values arguments;
    for (std::size_t i = 0; i < group.constants.size(); ++i) {
      if (!group.constants[i]) arguments.push_back(call.operands[i]);
    }
    call = {.opcode = Opcode::invokestatic,
            .type = call.type,
            .operands = std::move(arguments),
            .symbolic = rewrite.helper,
            .origin = call.origin,
            .stated = call.stated};
  }
  rewrite.access = planUse(context.calls, rewrite.function[group.calls.front()].asInstruction(),
                           *context.program.findClass(rewrite.function.method->owner));
  rewrite.refusal = rewrite.access.refusal;
  rewrite.absorbed.emplace_back(group.callee, group.frequency);
}

}  // namespace

void proposeSpecialising(const MethodView& view, std::vector<Candidate>& candidates) {
  if (!mayCallHelpers(view)) return;
  for (const auto& [key, group] : findConstantCalls(view)) {
    const Method& callee = *group.callee;
    Candidate& candidate =
        candidates.emplace_back(Candidate{view.function[group.calls.front()].origin,
                                          displayName(callee.ref()) + textOfArguments(group.constants),
                                          reasonNotToSpecialise(view.context, callee)});
    if (hasStatedArguments(view.context, callee)) noteLostFact(view, candidate);
    if (!candidate.refusal.empty()) continue;
    const unsigned size = view.bodies.sizeOf(callee);
    const auto constants = std::ranges::count_if(group.constants, &std::optional<Constant>::has_value);
    candidate.cycles = group.frequency * size;
    if (!view.bodies.hasLiveHelper(key)) candidate.bytes = static_cast<int>(size / (1 + constants));
    candidate.helper = {&callee, key, group.frequency,
                        [calls = group](const Context& context, const ssa::Function& source) {
                          return copyWithConstants(context.program, source, calls);
                        }};
    candidate.apply = [calls = group](Rewrite& rewrite) { callSpecialised(rewrite, calls); };
  }
}

}  // namespace jopt
