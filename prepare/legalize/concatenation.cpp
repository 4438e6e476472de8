#include "prepare/legalize/concatenation.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "classfile/model/descriptor.h"
#include "prepare/legalize/rewrite.h"

namespace jopt {
namespace {

// The marks in a recipe of StringConcatFactory.
constexpr char argumentMark = '\1';
constexpr char constantMark = '\2';
constexpr std::string_view stringDescriptor = "Ljava/lang/String;";

Instruction builderCall(Opcode opcode, std::string_view name, std::string_view descriptor) {
  return {.opcode = opcode,
          .symbolic = MemberRef{Symbol("java/lang/StringBuilder"), Symbol(name), Symbol(descriptor)}};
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

CodeRewriter::Sequence concatenationBody(const DynamicRef& site, const std::string& recipe) {
  CodeRewriter::Sequence body{{.opcode = Opcode::new_, .symbolic = Symbol("java/lang/StringBuilder")},
                              {Opcode::dup},
                              builderCall(Opcode::invokespecial, "<init>", "()V")};
  std::string text;
  const auto appendText = [&] {
    if (text.empty()) return;
    body.push_back(Instruction::push(StringConstant{Symbol(std::exchange(text, {}))}));
    body.push_back(appendCall(stringDescriptor));
  };

  auto parameter = signatureOf(site.descriptor).parameters.begin();
  std::size_t constant = 0;
  unsigned slot = 0;
  for (const char mark : recipe) {
    if (mark == argumentMark) {
      appendText();
      const Type type = typeOfDescriptor(*parameter);
      body.push_back(Instruction::load(type, slot));
      body.push_back(appendCall(parameter++->view()));
      slot += wordsOf(type);
    } else if (mark == constantMark) {
      text += std::get<StringConstant>(site.arguments[++constant]).text.view();
    } else {
      text += mark;
    }
  }
  appendText();
  body.push_back(builderCall(Opcode::invokevirtual, "toString", "()Ljava/lang/String;"));
  body.push_back({Opcode::areturn});
  return body;
}

}  // namespace

bool desugarConcatenation(Class& type) {
  const bool changed = replaceInstructions(type, [&](const Instruction& instruction) -> Replacement {
    if (instruction.opcode != Opcode::invokedynamic) return std::nullopt;
    const DynamicRef& site = instruction.callSite();
    const std::optional<std::string> recipe = recipeOf(site);
    if (!recipe) return std::nullopt;
    const MemberRef helper = addSyntheticMethod(type, "concat", site.descriptor,
                                                concatenationBody(site, *recipe), instruction.origin);
    return {{{.opcode = Opcode::invokestatic, .symbolic = helper}}};
  });
  // javac lists this class for each bootstrap method. JOPizer would look for it in JOP's library, and fail.
  const auto isLookup = [](const InnerClass& inner) {
    return inner.name == "java/lang/invoke/MethodHandles$Lookup";
  };
  return std::erase_if(type.innerClasses, isLookup) > 0 || changed;
}

}  // namespace jopt
