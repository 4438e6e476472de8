// A concatenation by invokedynamic becomes a method that uses StringBuilder. Where it has more operands than
// a method may take, the last are packed into an array first, a few at a time. Objects still become text from
// left to right.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "classfile/model/descriptor.h"
#include "prepare/desugar/sugars.h"
#include "prepare/legalize/instructions.h"
#include "prepare/legalize/rewrite.h"

namespace jopt {
namespace {

// The marks in a recipe of StringConcatFactory.
constexpr char argumentMark = '\1';
constexpr char constantMark = '\2';
constexpr std::string_view stringDescriptor = "Ljava/lang/String;";

Instruction builderCall(Opcode opcode, std::string_view name, std::string_view descriptor) {
  return naming(opcode, "java/lang/StringBuilder", name, descriptor);
}

CodeRewriter::Sequence newBuilder() {
  return {naming(Opcode::new_, Symbol("java/lang/StringBuilder")),
          {Opcode::dup},
          builderCall(Opcode::invokespecial, "<init>", "()V")};
}

Instruction builtText() {
  return builderCall(Opcode::invokevirtual, "toString", "()Ljava/lang/String;");
}

Instruction appendCall(std::string_view operand) {
  if (operand == "B" || operand == "S") operand = "I";
  if (operand.size() > 1 && operand != stringDescriptor) operand = "Ljava/lang/Object;";
  return builderCall(Opcode::invokevirtual, "append", fmt::format("({})Ljava/lang/StringBuilder;", operand));
}

/// Empty unless the call site concatenates, with the arguments and the strings that its recipe asks for.
std::optional<std::string> recipeOf(const DynamicRef& site) {
  const MemberRef& bootstrap = site.bootstrap.member;
  if (bootstrap.owner != "java/lang/invoke/StringConcatFactory") return std::nullopt;
  const std::ptrdiff_t operands = std::ssize(signatureOf(site.descriptor).parameters);
  if (bootstrap.name == "makeConcat") return std::string(operands, argumentMark);

  const auto isString = [](const Constant& constant) {
    return std::holds_alternative<StringConstant>(constant);
  };
  if (site.arguments.empty() || !std::ranges::all_of(site.arguments, isString)) return std::nullopt;
  std::string recipe = std::get<StringConstant>(site.arguments.front()).text.str();
  if (std::ranges::count(recipe, argumentMark) != operands) return std::nullopt;
  if (std::ranges::count(recipe, constantMark) != std::ssize(site.arguments) - 1) return std::nullopt;
  return recipe;
}

/// Takes operands and then the array, stores them from `first` on, and gives the array back.
CodeRewriter::Sequence packingBody(std::span<const Symbol> parameters, std::size_t first) {
  const CodeRewriter::Sequence loads = loadsOf(parameters);
  CodeRewriter::Sequence body;
  for (std::size_t i = 0; i + 1 < parameters.size(); ++i) {
    append(body, {loads.back(), Instruction::push(static_cast<std::int32_t>(first + i))});
    const bool isReference = typeOfDescriptor(parameters[i]) == Type::Reference;
    if (!isReference) append(body, newBuilder());
    body.push_back(loads[i]);
    if (!isReference) append(body, {appendCall(parameters[i].view()), builtText()});
    body.push_back({Opcode::aastore});
  }
  append(body, {loads.back(), {Opcode::areturn}});
  return body;
}

/// The first `direct` operands are parameters. Any others are in the last parameter, at their own positions.
CodeRewriter::Sequence concatenationBody(const DynamicRef& site, const std::string& recipe,
                                         std::span<const Symbol> parameters, std::size_t direct) {
  CodeRewriter::Sequence body = newBuilder();
  std::string text;
  const auto appendText = [&] {
    if (text.empty()) return;
    append(body, {Instruction::push(StringConstant{Symbol(std::exchange(text, {}))}),
                  appendCall(stringDescriptor)});
  };
  const CodeRewriter::Sequence loads = loadsOf(parameters);
  std::size_t operand = 0;
  std::size_t constant = 0;
  for (const char mark : recipe) {
    if (mark == argumentMark) {
      appendText();
      append(body, operand < direct
                       ? CodeRewriter::Sequence{loads[operand], appendCall(parameters[operand].view())}
                       : CodeRewriter::Sequence{loads.back(),
                                                Instruction::push(static_cast<std::int32_t>(operand)),
                                                {Opcode::aaload},
                                                appendCall("Ljava/lang/Object;")});
      ++operand;
    } else if (mark == constantMark) {
      text += std::get<StringConstant>(site.arguments[++constant]).text.view();
    } else {
      text += mark;
    }
  }
  appendText();
  append(body, {builtText(), {Opcode::areturn}});
  return body;
}

CodeRewriter::Sequence concatenation(Class& type, const Instruction& instruction, const std::string& recipe,
                                     unsigned mostWords) {
  const DynamicRef& site = instruction.callSite();
  const Signature& signature = signatureOf(site.descriptor);
  std::vector<Symbol> parameters = signature.parameters;
  std::size_t direct = parameters.size();
  CodeRewriter::Sequence calls;
  const auto call = [&](std::string_view stem, std::span<const Symbol> taken, Symbol result,
                        CodeRewriter::Sequence body) {
    calls.push_back(
        naming(Opcode::invokestatic, addSyntheticMethod(type, stem, methodDescriptor(taken, result),
                                                        std::move(body), instruction.origin)));
  };
  if (signature.parameterWords > mostWords) {
    calls = {Instruction::push(static_cast<std::int32_t>(direct)),
             naming(Opcode::anewarray, objectClassName())};
    const Symbol array = parameters.emplace_back("[Ljava/lang/Object;");
    // Each operand may take two words.
    const std::size_t few = std::max(mostWords - 1, 2U) / 2;
    while (direct > few) {
      direct -= few;
      const std::span<const Symbol> packed = std::span(parameters).subspan(direct);
      call("pack", packed, array, packingBody(packed, direct));
      parameters.erase(parameters.begin() + static_cast<std::ptrdiff_t>(direct), parameters.end() - 1);
    }
  }
  call("concat", parameters, signature.result, concatenationBody(site, recipe, parameters, direct));
  return calls;
}

}  // namespace

bool desugarConcatenation(Class& type, unsigned mostArgumentWords) {
  const bool changed = replaceInstructions(type, [&](const Instruction& instruction) -> Replacement {
    if (instruction.opcode != Opcode::invokedynamic) return std::nullopt;
    const std::optional<std::string> recipe = recipeOf(instruction.callSite());
    return recipe ? Replacement(concatenation(type, instruction, *recipe, mostArgumentWords)) : std::nullopt;
  });
  // javac lists such classes for its bootstrap methods. JOPizer would look for them in JOP's library, and
  // fail.
  const auto isLookup = [](const InnerClass& inner) {
    return inner.name == "java/lang/invoke/MethodHandles$Lookup" || inner.name == "java/lang/Enum$EnumDesc";
  };
  return std::erase_if(type.innerClasses, isLookup) > 0 || changed;
}

}  // namespace jopt
