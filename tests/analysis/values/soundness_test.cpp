#include <catch2/catch.hpp>
#include <map>

#include "analysis/values/function_values.h"
#include "ir/ssa/builder.h"
#include "tests/analysis/values/analysed_program.h"
#include "tests/analysis/values/concrete.h"
#include "tests/analysis/values/random_loops.h"

// Random programs are interpreted, and each step is held against all that the analyses claim.

namespace jopt::test {
namespace {

struct ClaimedFunction {
  ClaimedFunction(const Method& method, const ProgramValues& program)
      : function(*ssa::build(method, *method.code)), flow(function), values(function, flow, &program) {}

  ssa::Function function;
  ssa::ControlFlow flow;
  FunctionValues values;
};

/// A fault, or too long a run.
struct RunAbandoned {};

class ClaimChecker {
 public:
  explicit ClaimChecker(const AnalysedProgram& analysed) : analysed_(analysed) {
    fuel_ = UINT32_MAX;
    call(methodOf(analysed.program, "t.R.<clinit>"), 0, {});
  }

  /// Returns whether the run came to its end. Only then do the claims of the contexts count.
  bool run(const Method& entry, const ContextValues& contexts, const std::vector<std::int64_t>& arguments) {
    contexts_ = &contexts;
    fuel_ = 2000;
    contextFault_.clear();
    try {
      call(entry, 0, arguments);
    } catch (const RunAbandoned&) {
      return false;
    }
    if (!contextFault_.empty()) FAIL(contextFault_);
    return true;
  }

 private:
  struct Call {
    const ClaimedFunction& code;
    ContextId context;
    std::vector<std::int64_t> values;
    std::map<InstructionIndex, std::uint64_t> executions;
    std::map<std::pair<LoopId, LoopId>, std::uint64_t> backEdges;  ///< By scope and loop.
  };

  static void claim(bool holds, const Call& call, std::string_view what, std::size_t where) {
    if (!holds) FAIL(call.code.function.method->name.view() << ": " << what << " " << where);
  }

  void claimOfContext(bool holds, const Call& call, std::string_view what, std::size_t where) {
    if (!holds && contextFault_.empty())
      contextFault_ =
          fmt::format("{} in context: {} {}", call.code.function.method->name.view(), what, where);
  }

  std::int64_t call(const Method& method, ContextId context, const std::vector<std::int64_t>& arguments) {
    const ClaimedFunction& code = functions_.try_emplace(method.name, method, analysed_.values).first->second;
    const ssa::Function& function = code.function;
    Call call{code, context, std::vector<std::int64_t>(function.nodes.size()), {}, {}};
    for (ssa::Value value = 0; value < call.values.size(); ++value)
      call.values[value] = function.intConstant(value).value_or(function.longConstant(value).value_or(0));
    for (unsigned i = 0; i < arguments.size(); ++i) {
      call.values[function.parameters[i]] = arguments[i];
      claimOfContext(contexts_->parameter(context, i).range.contains(arguments[i]), call, "parameter", i);
    }
    for (ssa::BlockId block = ssa::entryBlock;;) {
      runBlock(call, block);
      const ssa::Exit& exit = function.blocks[block].exit;
      if (isReturn(exit.opcode)) return exit.operands.empty() ? 0 : call.values[exit.operands[0]];
      block = takeEdge(call, block, chooseEdge(call, exit));
    }
  }

  void runBlock(Call& call, ssa::BlockId id) {
    if (fuel_-- == 0) throw RunAbandoned();
    const ssa::Function& function = call.code.function;
    const ssa::Block& block = function.blocks[id];
    if (contexts_ != nullptr && block.instruction != noInstruction) {
      claimOfContext(contexts_->isReachable(call.context, block.instruction), call, "unreachable instruction",
                     block.instruction);
      const std::uint64_t count = ++call.executions[block.instruction];
      for (const auto& limit : contexts_->executionLimits(call.context)) {
        claimOfContext(limit.instruction != block.instruction || count <= limit.count, call, "executions of",
                       limit.instruction);
      }
    }
    for (const ssa::Value value : block.body) {
      const auto result = operate(call, function[value]);
      claim(result || call.code.values.canFail(value), call, "fault of instruction",
            function[value].instruction);
      if (!result) throw RunAbandoned();
      call.values[value] = *result;
    }
    ssa::forEachUse(function, id, [&](ssa::Value used) {
      if (function[used].type == Type::Reference) return;
      claim(call.code.values.at(used, id).range.contains(call.values[used]), call, "range at instruction",
            block.instruction);
    });
  }

  std::optional<std::int64_t> operate(const Call& frame, const ssa::Node& node) {
    std::vector<std::int64_t> operands;
    for (const ssa::Value operand : node.operands) operands.push_back(frame.values[operand]);
    switch (node.opcode) {
      using enum Opcode;
      case getstatic: return statics_[node.member().name];
      case putstatic: return statics_[node.member().name] = operands[0];
      case newarray: arrays_.emplace_back(operands[0]); return arrays_.size() - 1;
      case arraylength: return arrays_[operands[0]].size();
      case iaload:
      case iastore: {
        auto& array = arrays_[operands[0]];
        const std::size_t index = operands[1] & ((1 << 23) - 1);  // As JOP does.
        if (index >= array.size()) return std::nullopt;
        return node.opcode == iaload ? array[index] : array[index] = operands[2];
      }
      case invokestatic: {
        const auto callees = contexts_->callees(frame.context, node.instruction);
        claimOfContext(callees.size() == 1, frame, "no callee at", node.instruction);
        if (callees.empty()) throw RunAbandoned();
        return call(contexts_->method(callees[0]), callees[0], operands);
      }
      default: return concreteResult(node.opcode, operands.front(), operands.back());
    }
  }

  static std::size_t chooseEdge(const Call& call, const ssa::Exit& exit) {
    if (isConditionalBranch(exit.opcode))
      return concreteBranch(exit.opcode, call.values[exit.operands[0]], call.values[exit.operands[1]]) ? 0
                                                                                                       : 1;
    for (std::size_t i = 1; i < exit.edges.size(); ++i) {
      if (exit.edges[i].key == call.values[exit.operands[0]]) return i;
    }
    return 0;
  }

  ssa::BlockId takeEdge(Call& call, ssa::BlockId from, std::size_t index) {
    const ssa::Function& function = call.code.function;
    const ssa::Exit& exit = function.blocks[from].exit;
    const ssa::Edge& edge = exit.edges[index];
    const ssa::Block& target = function.blocks[edge.target];
    claim(call.code.values.isFeasible(from, index), call, "infeasible edge to", target.instruction);
    if (exit.edges.size() > 1) {
      claimOfContext(contexts_->isFeasible(call.context, exit.instruction, target.instruction), call,
                     "infeasible jump at", exit.instruction);
    }
    std::vector<std::int64_t> arguments;
    for (const ssa::Value argument : edge.arguments) arguments.push_back(call.values[argument]);
    for (std::size_t i = 0; i < arguments.size(); ++i) call.values[target.phis[i]] = arguments[i];

    const LoopTree& loops = call.code.flow.loops;
    for (LoopId left = loops.loopOf(from); !loops.contains(left, edge.target); left = loops[left].parent) {
      const InstructionIndex header = function.blocks[loops[left].header].instruction;
      claimOfContext(call.backEdges[{left, left}] >= contexts_->minBackEdges(call.context, header), call,
                     "too few back edges to", header);
      std::erase_if(call.backEdges, [&](const auto& entry) { return entry.first.first == left; });
    }
    if (loops.isBackEdge(from, edge.target)) countBackEdge(call, loops.loopHeadedBy(edge.target));
    return edge.target;
  }

  void countBackEdge(Call& call, LoopId loop) {
    const LoopTree& loops = call.code.flow.loops;
    const auto headerOf = [&](LoopId id) { return call.code.function.blocks[loops[id].header].instruction; };
    for (LoopId scope = loop; scope != noLoop; scope = loops[scope].parent) {
      const std::uint64_t count = ++call.backEdges[{scope, loop}];
      for (const auto& limit : contexts_->loopLimits(call.context)) {
        if (limit.header == headerOf(loop) && limit.scope == headerOf(scope))
          claimOfContext(count <= limit.count, call, "back edges to", limit.header);
      }
    }
    claim(call.backEdges[{loop, loop}] <= call.code.values.maxBackEdges(loop).value_or(UINT64_MAX), call,
          "back edges to", headerOf(loop));
  }

  const AnalysedProgram& analysed_;
  const ContextValues* contexts_ = nullptr;
  std::map<Symbol, ClaimedFunction> functions_;
  std::map<Symbol, std::int64_t> statics_;
  std::vector<std::vector<std::int64_t>> arrays_;
  unsigned fuel_ = 0;
  std::string contextFault_;
};

TEST_CASE("no run contradicts the value analysis", "[values]") {
  constexpr unsigned entries = 100;
  const AnalysedProgram analysed({{"t/R.java", RandomLoops(Catch::rngSeed()).javaClass(entries)}}, "t/R");
  const std::vector<std::int64_t> inputs{
      0, 1, 2, 5, 7, 19, -1, -6, 300, INT32_MAX, INT32_MAX - 5, INT32_MIN, INT32_MIN + 3};
  ClaimChecker checker(analysed);
  std::mt19937 random(1);
  unsigned completed = 0;
  for (const MemberRef& name : analysed.calls.usage().entries) {
    const Method& entry = *analysed.program.resolveMethod(name);
    const ContextValues contexts = analysed.contextsOf(entry);
    for (int round = 0; round < 12; ++round) {
      const std::vector arguments{inputs[random() % inputs.size()], inputs[random() % inputs.size()]};
      CAPTURE(name.name.str(), arguments);
      completed += checker.run(entry, contexts, arguments) ? 1 : 0;
    }
  }
  CHECK(completed > entries * 3);
}

}  // namespace
}  // namespace jopt::test
