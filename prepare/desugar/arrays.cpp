// What JOP cannot do with arrays: copy one whose class only the run knows, and allocate more than two
// dimensions.

#include <fmt/core.h>

#include <set>

#include "classfile/model/descriptor.h"
#include "prepare/desugar/sugars.h"
#include "prepare/legalize/instructions.h"
#include "prepare/legalize/rewrite.h"
#include "prepare/legalize/snippet.h"

namespace jopt {
namespace {

using Sequence = CodeRewriter::Sequence;

constexpr std::string_view arraysMethods = "jopt/supplement/ArraysMethods";

Symbol elementOf(Symbol arrayClass) {
  return Symbol(arrayClass.view().substr(1));
}

Instruction allocationOf(Symbol arrayClass) {
  return naming(Opcode::anewarray, classOfDescriptor(elementOf(arrayClass)));
}

/// The classes below `declared` that the program allocates and that some test could tell from it, each before
/// those above it.
std::vector<Symbol> classesToKeepApart(const Program& program, Symbol declared) {
  std::set<Symbol> allocated;
  std::set<Symbol> tested;
  anyInstruction(program, [&](const Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    if (opcode == Opcode::anewarray)
      allocated.emplace("[" + descriptorOfClass(instruction.className()).str());
    for (int depth = 0; opcode == Opcode::multianewarray && depth < instruction.immediate; ++depth)
      allocated.emplace(instruction.className().view().substr(depth));
    if (isBetween(opcode, Opcode::checkcast, Opcode::instanceof) &&
        !program.isSubtype(declared, instruction.className()))
      tested.insert(instruction.className());
    return false;
  });
  std::vector<Symbol> classes;
  for (const Symbol candidate : allocated) {
    const auto isAbove = [&](Symbol other) { return program.isSubtype(candidate, other); };
    if (isAbove(declared) && std::ranges::any_of(tested, isAbove))
      classes.insert(std::ranges::find_if(classes, isAbove), candidate);
  }
  return classes;
}

/// A method that gives the copy as a `declared`. It takes the array, and then nothing, a length, or a range.
MemberRef addCopier(const Program& program, Class& host, Symbol declared, const Instruction& call) {
  std::vector<Symbol> parameters = signatureOf(call.member().descriptor).parameters;
  if (parameters.empty()) parameters.emplace_back("[Ljava/lang/Object;");
  const Instruction array = Instruction::load(Type::Reference, 0);
  const Instruction start = parameters.size() == 3 ? Instruction::load(Type::Int, 1) : Instruction::push(0);
  Snippet body;
  body.add(parameters.size() == 2 ? Sequence{Instruction::load(Type::Int, 1)}
                                  : Sequence{array, {Opcode::arraylength}});
  if (parameters.size() == 3)
    body.add({start, Instruction::load(Type::Int, 2),
              naming(Opcode::invokestatic, arraysMethods, "lengthOfRange", "(III)I")});
  for (const Symbol actual : classesToKeepApart(program, declared)) {
    // The host may not be allowed to name a class of another package.
    const Class* element = program.findClass(classInDescriptor(actual));
    if (element != nullptr && !element->flags.has(Flag::Public) &&
        packageOf(element->name) != packageOf(host.name) && !element->isLibrary)
      continue;
    body.add({array, naming(Opcode::instanceof, actual)}).jump(Opcode::ifeq, actual.str());
    body.add({allocationOf(actual)}).jump(Opcode::goto_, "allocated").label(actual.str());
  }
  body.add({allocationOf(declared)}).label("allocated");
  body.add(
      {Instruction::store(Type::Reference, 3),
       array,
       start,
       Instruction::load(Type::Reference, 3),
       naming(Opcode::invokestatic, arraysMethods, "copyInto", "([Ljava/lang/Object;I[Ljava/lang/Object;)V"),
       Instruction::load(Type::Reference, 3),
       {Opcode::areturn}});
  return addSyntheticMethod(host, "copy", methodDescriptor(parameters, declared), body.finish(), call.origin);
}

bool isClone(const Instruction& instruction) {
  return instruction.opcode == Opcode::invokevirtual && isArrayClass(instruction.member().owner) &&
         instruction.member().name == "clone";
}

/// A call of the `Arrays` that JOP's library lacks.
bool copiesReferences(const Program& program, const Instruction& instruction) {
  if (instruction.opcode != Opcode::invokestatic) return false;
  const MemberRef& named = instruction.member();
  return named.owner == "java/util/Arrays" && named.name.view().starts_with("copyOf") &&
         named.descriptor.view().ends_with("I)[Ljava/lang/Object;") && lacksCode(program, named);
}

Instruction allocateDimensions(Class& host, Symbol arrayClass, unsigned dimensions, Origin origin) {
  if (dimensions == 2) return {.opcode = Opcode::multianewarray, .immediate = 2, .symbolic = arrayClass};
  const std::vector<Symbol> parameters(dimensions, Symbol("I"));
  const Sequence lengths = loadsOf(parameters);
  const Instruction array = Instruction::load(Type::Reference, dimensions);
  const auto counter = static_cast<std::uint16_t>(dimensions + 1);
  Snippet body;
  // A negative length must fault even if no row is made.
  body.add(lengths).add(Sequence(dimensions - 1, {Opcode::ior})).jump(Opcode::ifge, "sound");
  body.add({Instruction::push(-1), allocationOf(arrayClass), {Opcode::pop}}).label("sound");
  body.add({lengths.front(), allocationOf(arrayClass), Instruction::store(Type::Reference, dimensions)});
  body.add({Instruction::push(0), Instruction::store(Type::Int, counter)}).label("row");
  body.add({Instruction::load(Type::Int, counter), lengths.front()}).jump(Opcode::if_icmpge, "done");
  body.add({array, Instruction::load(Type::Int, counter)}).add({lengths.begin() + 1, lengths.end()});
  body.add({allocateDimensions(host, elementOf(arrayClass), dimensions - 1, origin),
            {Opcode::aastore},
            {Opcode::iinc, counter, 1}});
  body.jump(Opcode::goto_, "row").label("done").add({array, {Opcode::areturn}});
  return naming(Opcode::invokestatic,
                addSyntheticMethod(host, "dimensions", methodDescriptor(parameters, arrayClass),
                                   body.finish(), origin));
}

}  // namespace

bool desugarArrayCopies(const Program& program, Class& type) {
  return rewriteMethods(type, [&](const Method& method, CodeRewriter& rewriter) {
    const std::vector<Instruction>& code = method.code->instructions;
    for (InstructionIndex at = 0; at + 1 < code.size(); ++at) {
      if (!isClone(code[at]) && !copiesReferences(program, code[at])) continue;
      // A compiler casts the copy to the class that the source gave the array.
      const bool isCast = code[at + 1].opcode == Opcode::checkcast &&
                          isArrayClass(code[at + 1].className()) && !isJumpedTo(*method.code, at + 1);
      Symbol declared = isClone(code[at]) ? code[at].member().owner : Symbol("[Ljava/lang/Object;");
      if (isCast && !isClone(code[at]) && program.isSubtype(code[at + 1].className(), declared))
        declared = code[at + 1].className();
      if (isCast && code[at + 1].className() == declared) rewriter.replace(at + 1, {});
      if (typeOfDescriptor(elementOf(declared)) == Type::Reference) {
        rewriter.replace(at, {naming(Opcode::invokestatic, addCopier(program, type, declared, code[at]))});
      } else {
        rewriter.replace(at, {{Opcode::dup},
                              {Opcode::arraylength},
                              naming(Opcode::invokestatic, arraysMethods, "copyOf",
                                     fmt::format("({0}I){0}", declared.view()))});
      }
    }
  });
}

bool desugarDimensions(Class& type) {
  return replaceInstructions(type, [&](const Instruction& instruction) -> Replacement {
    if (instruction.opcode != Opcode::multianewarray || instruction.immediate <= 2) return std::nullopt;
    return {{allocateDimensions(type, instruction.className(), instruction.immediate, instruction.origin)}};
  });
}

}  // namespace jopt
