#include "optimizer/arithmetic/routines.h"

#include <bit>
#include <map>

#include "ir/graph/closure.h"
#include "prepare/legalize/instructions.h"
#include "prepare/legalize/preprocess.h"
#include "prepare/supplement/embedded.h"

namespace jopt {
namespace {

struct Routine {
  std::string_view owner;
  std::string_view name;
  std::string_view descriptor;
  std::optional<std::int32_t> lastArgument;
};

constexpr std::string_view onFloats = "jopt/supplement/FloatArithmetic";
constexpr std::string_view onDoubles = "jopt/supplement/DoubleArithmetic";
constexpr std::string_view onIntegers = "jopt/supplement/IntegerArithmetic";

const std::map<Opcode, Routine> routinesByOpcode = {
    {Opcode::fneg, {onFloats, "negate", "(F)F"}},
    {Opcode::fadd, {onFloats, "add", "(FFI)F", 0}},
    {Opcode::fsub, {onFloats, "add", "(FFI)F", 1}},
    {Opcode::fmul, {onFloats, "multiply", "(FF)F"}},
    {Opcode::fdiv, {onFloats, "divide", "(FF)F"}},
    {Opcode::frem, {onFloats, "remainder", "(FF)F"}},
    {Opcode::fcmpl, {onFloats, "compare", "(FFI)I", -1}},
    {Opcode::fcmpg, {onFloats, "compare", "(FFI)I", 1}},
    {Opcode::f2i, {onFloats, "toInt", "(F)I"}},
    {Opcode::i2f, {onFloats, "fromInt", "(I)F"}},
    {Opcode::l2f, {onFloats, "fromLong", "(J)F"}},
    {Opcode::dneg, {onDoubles, "negate", "(D)D"}},
    {Opcode::dadd, {onDoubles, "add", "(DDI)D", 0}},
    {Opcode::dsub, {onDoubles, "add", "(DDI)D", 1}},
    {Opcode::dmul, {onDoubles, "multiply", "(DD)D"}},
    {Opcode::ddiv, {onDoubles, "divide", "(DD)D"}},
    {Opcode::drem, {onDoubles, "remainder", "(DD)D"}},
    {Opcode::dcmpl, {onDoubles, "compare", "(DDI)I", -1}},
    {Opcode::dcmpg, {onDoubles, "compare", "(DDI)I", 1}},
    {Opcode::d2i, {onDoubles, "toInt", "(D)I"}},
    {Opcode::d2l, {onDoubles, "toLong", "(D)J"}},
    {Opcode::f2l, {onDoubles, "floatToLong", "(F)J"}},
    {Opcode::d2f, {onDoubles, "toFloat", "(D)F"}},
    {Opcode::f2d, {onDoubles, "fromFloat", "(F)D"}},
    {Opcode::i2d, {onDoubles, "fromInt", "(I)D"}},
    {Opcode::l2d, {onDoubles, "fromLong", "(J)D"}},
    {Opcode::idiv, {onIntegers, "divide", "(III)I", 0}},
    {Opcode::irem, {onIntegers, "divide", "(III)I", 1}},
    {Opcode::ldiv, {onIntegers, "divide", "(JJI)J", 0}},
    {Opcode::lrem, {onIntegers, "divide", "(JJI)J", 1}},
};

/// After Granlund and Montgomery. The divisor is above 2, and no power of two.
RoutineCall divisionByConstant(std::uint64_t divisor) {
  const int bits = static_cast<int>(std::bit_width(divisor));
  const auto reciprocal = static_cast<std::int64_t>((__uint128_t{1} << (63 + bits)) / divisor + 1);
  return {{Instruction::push(reciprocal), Instruction::push(bits - 1),
           naming(Opcode::invokestatic, onIntegers, "divideByConstant", "(JJI)J")},
          true};
}

/// Null unless it is one of those in `supplement/arithmetic`.
const Class* preparedClassOf(Symbol name) {
  static const std::map<Symbol, Class> classes = [] {
    std::map<Symbol, Class> prepared;
    for (const Symbol owner : {Symbol(onFloats), Symbol(onDoubles), Symbol(onIntegers)})
      expandIncrements(prepared[owner] = *embeddedClass("arithmetic", owner));
    return prepared;
  }();
  const auto found = classes.find(name);
  return found == classes.end() ? nullptr : &found->second;
}

const Method* routineNamed(const MemberRef& name) {
  const Class* owner = preparedClassOf(name.owner);
  return owner == nullptr ? nullptr : owner->findMethod(name.name, name.descriptor);
}

}  // namespace

std::optional<RoutineCall> routineCallFor(const Code& code, InstructionIndex at) {
  const Instruction& instruction = code.instructions[at];
  const auto found = routinesByOpcode.find(instruction.opcode);
  if (found == routinesByOpcode.end()) return std::nullopt;
  // The routines themselves divide only to raise the fault.
  if (instruction.origin.known() && preparedClassOf(instruction.origin.method().owner) != nullptr)
    return std::nullopt;
  const auto& [owner, name, descriptor, lastArgument] = found->second;
  if (owner == onIntegers && isPush(code.instructions[at - 1].opcode) && !isJumpedTo(code, at)) {
    const Constant constant = code.instructions[at - 1].constant();
    const auto* divisor = std::get_if<std::int64_t>(&constant);
    if (divisor == nullptr || std::has_single_bit<std::uint64_t>(*divisor)) return std::nullopt;
    if (*divisor > 0 && instruction.opcode == Opcode::ldiv) return divisionByConstant(*divisor);
  }
  RoutineCall call;
  if (lastArgument) call.sequence.push_back(Instruction::push(*lastArgument));
  call.sequence.push_back(naming(Opcode::invokestatic, owner, name, descriptor));
  return call;
}

std::vector<const Method*> methodsOfRoutine(const MemberRef& routine) {
  std::unordered_set<const Method*> closure;
  addClosure(closure, *routineNamed(routine), [](const Method& caller) {
    std::vector<const Method*> callees;
    for (const Instruction& call : caller.code->instructions) {
      if (const Method* callee = isInvoke(call.opcode) ? routineNamed(call.member()) : nullptr)
        callees.push_back(callee);
    }
    return callees;
  });
  std::vector<const Method*> methods(closure.begin(), closure.end());
  std::ranges::sort(methods, {}, &Method::ref);
  return methods;
}

void addRoutine(Program& program, const MemberRef& routine) {
  for (const Method* method : methodsOfRoutine(routine)) {
    const bool isNew = !program.classes().contains(method->owner);
    Class& owner = program.classes()[method->owner];
    if (isNew) {
      owner = *preparedClassOf(method->owner);
      owner.methods.clear();
      owner.fields.clear();
    }
    if (owner.findMethod(method->name, method->descriptor) == nullptr) owner.methods.push_back(*method);
  }
}

}  // namespace jopt
