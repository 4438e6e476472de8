#include "wcet/facts/statement_lines.h"

#include <algorithm>

#include "wcet/facts/java_text.h"

namespace jopt {
namespace {

/// Such as `int[] a, b;`.
bool onlyDeclares(std::string_view line) {
  const auto isInDeclaration = [](char c) {
    return isInJavaName(c) || std::string_view(" \t[]<>,.;").find(c) != std::string_view::npos;
  };
  return std::ranges::all_of(line, isInDeclaration) &&
         !isAmong(firstJavaToken(line), {"return", "break", "continue", "throw", "throws", "else", "assert"});
}

}  // namespace

bool opensStatement(std::string_view line) {
  return line.ends_with('{') || line.ends_with(':') || line.ends_with("else") || line.ends_with(')');
}

std::uint32_t codeFrom(const JavaSource& source, std::uint32_t line, const HasCode& hasCode) {
  for (; line <= source.lineCount(); ++line) {
    if (hasCode(line)) return line;
    const std::string_view text = source.code(line);
    if (text.find_first_of(";}") != std::string_view::npos && !onlyDeclares(text)) break;
  }
  return 0;
}

std::uint32_t codeUpTo(const JavaSource& source, std::uint32_t line, const HasCode& hasCode) {
  while (line > 0 && !hasCode(line)) {
    const std::string_view before = source.code(--line);
    if (opensStatement(before) || before.ends_with(';') || before.ends_with('}')) return 0;
  }
  return line;
}

bool hidesLastStatement(std::string_view line) {
  bool isConditional = false;
  bool followsCode = false;
  int braces = 0;
  for (auto token = firstJavaToken(line); !token.empty();
       token = firstJavaToken(javaTextAfter(token, line))) {
    if (token == "if" && followsCode) return true;
    isConditional |= token == "if";
    followsCode |= isAmong(token, {";", ")", "{"});
    if (token == "{") ++braces;
    if (token == "}" && followsCode && --braces < 0 && isConditional) return true;
  }
  return !followsCode && line.starts_with('}');
}

}  // namespace jopt
