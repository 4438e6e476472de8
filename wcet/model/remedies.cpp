#include "wcet/model/remedies.h"

#include <fmt/format.h>

namespace jopt {
namespace {

/// A file speaks of the code as it was read, so a loop that has moved to another method goes by its line.
std::string loopForFactFile(const MethodShape& shape, LoopId loop) {
  const InstructionIndex header = shape.headerOf(loop);
  const Origin origin = shape.instruction(header).origin;
  if (origin.known() && origin.line() != 0 && origin.method() != shape.method.ref())
    return lineForFactFile(shape, header);
  const auto isNoLater = [&](const Loop& other) { return other.header <= shape.loops[loop].header; };
  return fmt::format("{} loop {}", fullName(shape.method.ref()),
                     std::ranges::count_if(shape.loops.loops(), isNoLater));
}

/// jopt adds such code after the facts have been read.
bool isSupplement(const Program& program, const Method& method) {
  const std::vector<Instruction>& code = method.code->instructions;
  const bool isGenerated = method.flags.has(Flag::Synthetic) && code[0].origin.known() &&
                           code[0].origin.method() != method.ref() &&
                           std::ranges::count(code, code[0].origin, &Instruction::origin) == std::ssize(code);
  return isGenerated || method.owner.view().starts_with("jopt/supplement/") ||
         program.findClass(method.owner)->isFromJdk;
}

}  // namespace

BoundObstacle loopWithoutBound(const Program& program, const MethodShape& shape, LoopId loop) {
  const InstructionIndex header = shape.headerOf(loop);
  BoundObstacle obstacle{header, fmt::format("the loop in {} has no bound", fullName(shape.method.ref()))};
  const std::vector<FlowBound>& facts = shape.code.facts.bounds;
  const auto formula = std::ranges::find_if(facts, [&](const FlowBound& fact) {
    return fact.counts(FlowBound::Counted::BackEdges, header) && !plainCountOf(fact.limit);
  });
  if (isSupplement(program, shape.method)) {
    obstacle.remedy =
        "State the length or the count that your code gives it, as in `// @WCA argument data.length in "
        "0..100`.";
    return obstacle;
  }
  obstacle.fact = {loopForFactFile(shape, loop) + ": loop <= N", MissingFact::Counts::BackEdges,
                   shape.method.ref(), header};
  obstacle.remedy = formula != facts.end()
                        ? fmt::format(
                              "Nothing limits what the bound at {} names. State a range, as in `// @WCA "
                              "argument n in 0..100`.",
                              formula->source.place())
                        : fmt::format(
                              "Add `// @WCA loop <= N` to its line and give --source-path, or put `{}` into "
                              "a --flow-facts file. If it waits, state `loop time <= 10us`.",
                              obstacle.fact->line);
  return obstacle;
}

BoundObstacle recursionWithoutBound(const MethodShape& caller, InstructionIndex call, const Method& callee) {
  const std::string name = fullName(callee.ref());
  const MissingFact fact{name + ": recursion <= N", MissingFact::Counts::Activations, callee.ref()};
  const Opcode opcode = caller.instruction(call).opcode;
  const bool isVirtual = opcode == Opcode::invokevirtual || opcode == Opcode::invokeinterface;
  return {
      call, fmt::format("the recursion of {} has no bound", name),
      fmt::format("Add `// @WCA recursion <= N` to the method and give --source-path, or put `{}` into a "
                  "--flow-facts file.{}",
                  fact.line,
                  isVirtual ? " If there is none, state `receiver in A, B` on the line of the call." : ""),
      fact};
}

BoundObstacle calleeWithoutCode(InstructionIndex call, const Method& callee) {
  const std::string name = fullName(callee.ref());
  const MissingFact fact{name + ": cost <= N"};
  return {call, fmt::format("{} has no code for the target", name),
          fmt::format("Add the code with --library, or put `{}` into a --flow-facts file.", fact.line), fact};
}

}  // namespace jopt
