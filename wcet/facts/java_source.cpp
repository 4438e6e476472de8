#include "wcet/facts/java_source.h"

#include <algorithm>

#include "wcet/facts/java_text.h"
#include "wcet/facts/local_names.h"

namespace jopt {
namespace {

std::string_view withoutJavaSpace(std::string_view text) {
  const std::size_t first = text.find_first_not_of(javaSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(javaSpace) - first + 1);
}

/// Prose may mention the marker too.
bool looksLikeFact(std::string_view text) {
  text = withoutJavaSpace(text);
  const auto startsWith = [&](std::string_view keyword) { return text.starts_with(keyword); };
  return text.find_first_of("=<") != std::string_view::npos || text.find("..") != std::string_view::npos ||
         std::ranges::any_of(std::initializer_list<std::string_view>{"loop", "never", "exclusive", "count",
                                                                     "recursion", "receiver"},
                             startsWith);
}

/// Just past the string, text block or character that starts at `begin`. Only a text block goes on past its
/// line: in some encodings a byte of a letter looks like a backslash, which must not hide the lines below.
std::size_t endOfJavaLiteral(std::string_view text, std::size_t begin) {
  const std::string_view quote = text.substr(begin, text.substr(begin).starts_with(R"(""")") ? 3 : 1);
  if (quote.size() == 1) text = text.substr(0, text.find('\n', begin));
  std::size_t at = begin + quote.size();
  while (at < text.size() && !text.substr(at).starts_with(quote)) at += text[at] == '\\' ? 2 : 1;
  return std::min(at + quote.size(), text.size());
}

/// The name in `final int[] name[]`.
std::string declaredName(std::string_view declaration) {
  declaration = declaration.substr(0, declaration.find_last_not_of(" \t\f\r\n[]") + 1);
  const auto before = std::find_if_not(declaration.rbegin(), declaration.rend(), isInJavaName);
  return {before.base(), declaration.end()};
}

std::vector<std::string> declaredNames(std::string_view list) {
  std::vector<std::string> names;
  if (withoutJavaSpace(list).empty()) return names;
  int depth = 0;
  for (std::size_t at = 0; at < list.size(); ++at) {
    if (list[at] == '<' || list[at] == '(') ++depth;
    if (list[at] == '>' || list[at] == ')') --depth;
    if (list[at] == ',' && depth == 0) names.push_back(declaredName(list.substr(0, at)));
  }
  names.push_back(declaredName(list));
  return names;
}

JavaSource::Import importFrom(std::string_view declaration) {
  declaration = withoutJavaSpace(declaration);
  const bool isStatic = declaration.starts_with("static ") || declaration.starts_with("static\t");
  std::string name(declaration.substr(isStatic ? 6 : 0));
  std::erase_if(name, [](char c) { return javaSpace.find(c) != std::string_view::npos; });
  return {name, isStatic};
}

}  // namespace

JavaSource::JavaSource(std::string_view text) : code_(text), lineStarts_{0} {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || at + 1 == text.size()) lineStarts_.push_back(at + 1);
  }
  blankCommentsAndLiterals();
  findImports();
  for (const LoopExtent& loop : findLoopStatements(code_)) {
    loops_.push_back({lineAt(loop.begin), lineAt(loop.headEnd), loop.closing == 0 ? 0 : lineAt(loop.closing),
                      lineAt(loop.last), loop});
  }
}

std::string_view JavaSource::code(std::uint32_t line) const {
  if (line == 0 || line > lineCount()) return {};
  const std::size_t begin = lineStarts_[line - 1];
  return withoutJavaSpace(std::string_view(code_).substr(begin, lineStarts_[line] - begin));
}

std::uint32_t JavaSource::lineAt(std::size_t position) const {
  return static_cast<std::uint32_t>(std::ranges::upper_bound(lineStarts_, position) - lineStarts_.begin());
}

std::size_t JavaSource::positionOn(std::uint32_t line, bool ofLast) const {
  const std::string_view text = code(line);
  if (text.empty()) return lineStarts_[std::min(line, lineCount())];
  return (text.data() - code_.data()) + (ofLast ? std::min(text.rfind(';'), text.size() - 1) : 0);
}

void JavaSource::blankCommentsAndLiterals() {
  for (std::size_t at = 0; at < code_.size(); ++at) {
    const char c = code_[at];
    std::size_t end = at;
    if (c == '"' || c == '\'') {
      end = endOfJavaLiteral(code_, at);
      ++at;  // The opening quote stays, to show that the line holds code.
    } else if (c == '/' && (code_[at + 1] == '/' || code_[at + 1] == '*')) {
      const bool isBlock = code_[at + 1] == '*';
      end = std::min(code_.find(isBlock ? "*/" : "\n", at + 2), code_.size());
      // Stars before the end of a block comment are ornament.
      noteAnnotations(at + 2, isBlock ? std::max(code_.find_last_not_of('*', end) + 1, at + 2) : end);
      if (isBlock) end = std::min(end + 2, code_.size());
    }
    if (end <= at) continue;
    code_.replace(at, end - at, end - at, ' ');
    at = end - 1;
  }
}

void JavaSource::noteAnnotations(std::size_t commentBegin, std::size_t commentEnd) {
  const std::string_view comment = std::string_view(code_).substr(commentBegin, commentEnd - commentBegin);
  for (std::size_t at = comment.find(annotationMarker); at != std::string_view::npos;
       at = comment.find(annotationMarker, at + 1)) {
    const std::uint32_t line = lineAt(commentBegin + at);
    const std::size_t lineBegin = std::max(lineStarts_[line - 1], commentBegin) - commentBegin;
    const std::string_view before = comment.substr(lineBegin, at - lineBegin);
    // A comment within a comment, on a line without code, belongs to code that is commented out.
    const bool followsCode = lineBegin == 0 && code(line).data() < comment.data() - 2;
    if (!followsCode && before.find("//", before.find_first_not_of('/')) != std::string_view::npos) continue;

    std::string_view text = comment.substr(at + annotationMarker.size());
    text = text.substr(0, std::min(text.find('\n'), text.find(annotationMarker)));
    if (looksLikeFact(text)) annotations_.push_back({line, std::string(withoutJavaSpace(text))});
  }
}

std::size_t JavaSource::closingParenthesis(std::size_t from) const {
  int depth = 0;
  for (std::size_t at = from; at < code_.size(); ++at) {
    if (code_[at] == '(') ++depth;
    if (code_[at] == ')' && --depth <= 0) return at;
  }
  return code_.size() - 1;
}

void JavaSource::findImports() {
  for (auto token = firstJavaToken(code_); !token.empty();
       token = firstJavaToken(javaTextAfter(token, code_))) {
    if (token != "import") continue;
    token = javaTextAfter(token, code_);
    token = token.substr(0, token.find(';'));
    imports_.push_back(importFrom(token));
  }
}

bool JavaSource::isLocalOn(std::string_view name, std::uint32_t line) const {
  return line != 0 && line <= lineCount() &&
         namesLocal(code_, name, lineStarts_[line - 1], lineStarts_[line]);
}

std::vector<std::string> JavaSource::parameterNames(std::string_view method, std::uint32_t line) const {
  const std::string_view text = code_;
  const std::size_t limit = lineStarts_[std::min(line, lineCount())];
  for (std::size_t at = text.rfind(method, limit); at != std::string_view::npos && at > 0;
       at = text.rfind(method, at - 1)) {
    const std::string_view rest = withoutJavaSpace(text.substr(at + method.size()));
    if (isInJavaName(text[at - 1]) || !rest.starts_with('(')) continue;
    const std::size_t open = rest.data() - text.data();
    const std::size_t close = closingParenthesis(open);
    const std::string_view after = withoutJavaSpace(text.substr(close + 1));
    if (after.starts_with('{') || after.starts_with("throws")) {
      return declaredNames(text.substr(open + 1, close - open - 1));
    }
  }
  return {};
}

}  // namespace jopt
