#include "classfile/model/listing.h"

#include <fmt/format.h>

#include <bit>

#include "classfile/model/descriptor.h"
#include "support/overloaded.h"

namespace jopt {
namespace {

std::string quotedLiteral(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') literal += '\\';
    if (static_cast<unsigned char>(letter) < ' ') {
      literal += fmt::format("\\u{:04x}", static_cast<int>(letter));
    } else {
      literal += letter;
    }
  }
  return literal + '"';
}

std::string memberText(const MemberRef& member) {
  if (member.descriptor.view().starts_with('(')) return fullName(member);
  return fmt::format("{}:{}", displayName(member), member.descriptor.view());
}

/// Nested dynamic constants are only named, since their graph can be exponentially larger as a tree.
std::string dynamicText(const DynamicRef& dynamic) {
  std::string text = fmt::format("{}:{} by {}", dynamic.name.view(), dynamic.descriptor.view(),
                                 displayName(dynamic.bootstrap.member));
  for (const Constant& argument : dynamic.arguments) {
    const auto* nested = std::get_if<Shared<DynamicRef>>(&argument);
    text += ", " + (nested ? (*nested)->name.str() : textOf(argument));
  }
  return text;
}

std::string operandText(const Instruction& instruction) {
  using enum Opcode;
  const Opcode opcode = instruction.opcode;
  if (isBetween(opcode, bipush, ldc2_w)) return textOf(instruction.constant());
  if (isBetween(opcode, iload, aload) || isBetween(opcode, istore, astore) || opcode == ret)
    return std::to_string(instruction.slot);
  if (opcode == iinc) return fmt::format("{} {}", instruction.slot, instruction.immediate);
  if (opcode == newarray) return primitiveArrayClass(instruction.immediate).str();
  if (opcode == multianewarray)
    return fmt::format("{} {}", displayName(instruction.className()), instruction.immediate);
  if (opcode == invokedynamic) return dynamicText(instruction.callSite());
  if (isFieldAccess(opcode) || isInvoke(opcode)) return memberText(instruction.member());
  if (std::holds_alternative<Symbol>(instruction.symbolic)) return displayName(instruction.className());
  if (instruction.target == noInstruction) return "";
  if (!isSwitch(opcode)) return fmt::format("@{}", instruction.target);
  std::string text;
  for (const SwitchCase& switchCase : instruction.cases())
    text += fmt::format("{}: @{}, ", switchCase.key, switchCase.target);
  return text + fmt::format("default: @{}", instruction.target);
}

std::string originChainText(Origin origin) {
  std::string text = origin.place();
  for (Origin call = origin.caller(); call.known(); call = call.caller())
    text += ", inlined at " + call.place();
  return text;
}

}  // namespace

std::string textOf(const Constant& constant) {
  return std::visit(
      Overloaded{[](NullConstant) { return std::string("null"); },
                 [](std::int32_t value) { return std::to_string(value); },
                 [](std::int64_t value) { return fmt::format("{}L", value); },
                 [](FloatConstant value) { return fmt::format("{}f", std::bit_cast<float>(value.bits)); },
                 [](DoubleConstant value) { return fmt::format("{}d", std::bit_cast<double>(value.bits)); },
                 [](StringConstant value) { return quotedLiteral(value.text.view()); },
                 [](ClassConstant value) { return displayName(value.name) + ".class"; },
                 [](MethodTypeConstant value) { return value.descriptor.str(); },
                 [](const MethodHandleConstant& value) { return "&" + memberText(value.member); },
                 [](const Shared<DynamicRef>& value) { return dynamicText(*value); }},
      constant);
}

std::string textOf(const Instruction& instruction) {
  const std::string operand = operandText(instruction);
  return fmt::format("{}{}{}", nameOf(instruction.opcode), operand.empty() ? "" : " ", operand);
}

std::string textOf(const FactFormula& formula) {
  using enum FormulaStep::Kind;
  static constexpr std::string_view forms[] = {"-{1}",          "bitlength({1})", "({0} + {1})",
                                               "({0} - {1})",   "({0} * {1})",    "({0} / {1})",
                                               "min({0}, {1})", "max({0}, {1})"};
  std::vector<std::string> stack;
  const auto pop = [&] {
    std::string top = std::move(stack.back());
    stack.pop_back();
    return top;
  };
  for (const FormulaStep& step : formula) {
    if (step.kind >= Negate) {
      const std::string right = pop();
      const std::string left = step.kind >= Add ? pop() : "";
      const std::string_view form = forms[static_cast<int>(step.kind) - static_cast<int>(Negate)];
      stack.push_back(fmt::format(fmt::runtime(form), left, right));
    } else if (step.kind == FormulaStep::Kind::Constant) {
      stack.push_back(std::to_string(step.value));
    } else {
      stack.push_back(step.namesArgument() ? fmt::format("parameter{}", step.value)
                                           : displayName(step.field));
      if (step.kind == ArgumentLength || step.kind == FieldLength) stack.back() += ".length";
    }
  }
  return pop();
}

std::string textOf(const FlowBound& bound) {
  const std::string scope =
      bound.scope == noInstruction
          ? "call"
          : fmt::format("{} of @{}", bound.perIteration ? "iteration" : "entry", bound.scope);
  return fmt::format(fmt::runtime(bound.counted == FlowBound::Counted::BackEdges
                                      ? "loop @{} repeats at most {} times for each {}"
                                      : "@{} runs at most {} times for each {}"),
                     fmt::join(bound.places, " or @"), textOf(bound.limit), scope);
}

std::string listingOf(const Code& code) {
  std::string text;
  Origin previous;
  for (InstructionIndex at = 0; at < code.instructions.size(); ++at) {
    const Instruction& instruction = code.instructions[at];
    if (instruction.origin != previous && instruction.origin.line() != 0) {
      text +=
          fmt::format("{:5}: {:<48} // {}\n", at, textOf(instruction), originChainText(instruction.origin));
    } else {
      text += fmt::format("{:5}: {}\n", at, textOf(instruction));
    }
    previous = instruction.origin;
  }
  for (const ExceptionHandler& handler : code.handlers) {
    text += fmt::format("  catch {} from @{} until @{} at @{}\n",
                        handler.catchType.empty() ? "any" : displayName(handler.catchType), handler.begin,
                        handler.end, handler.handler);
  }
  for (const FlowBound& bound : code.facts.bounds) text += "  " + textOf(bound) + "\n";
  for (const auto& [header, time] : code.facts.loopTimes)
    text += fmt::format("  loop @{} waits at most {}\n", header, time.text());
  for (const auto& [call, receivers] : code.facts.receivers) {
    for (const Symbol name : receivers.classes)
      text += fmt::format("  @{} may call a {}\n", call, displayName(name));
  }
  return text;
}

std::string listingOf(const Method& method) {
  static constexpr std::pair<Flag, std::string_view> modifiers[] = {{Flag::Public, "public "},
                                                                    {Flag::Protected, "protected "},
                                                                    {Flag::Private, "private "},
                                                                    {Flag::Abstract, "abstract "},
                                                                    {Flag::Static, "static "},
                                                                    {Flag::Final, "final "},
                                                                    {Flag::Synchronized, "synchronized "},
                                                                    {Flag::Native, "native "}};
  std::string text;
  for (const auto& [flag, word] : modifiers) {
    if (method.flags.has(flag)) text += word;
  }
  text += fullName(method.ref());
  if (!method.code) return text + '\n';
  const Code& code = *method.code;
  return fmt::format("{}  // {} bytes, stack {}, locals {}\n{}", text, codeLength(code), code.maxStack,
                     code.maxLocals, listingOf(code));
}

}  // namespace jopt
