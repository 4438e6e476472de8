#include "wcet/facts/local_names.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "wcet/facts/java_text.h"

namespace jopt {
namespace {

bool isWord(std::string_view token) {
  return !token.empty() && isInJavaName(token.front());
}

/// Follows the declarations of one name, with a stack of the brackets that are open.
class DeclarationScanner {
 public:
  DeclarationScanner(std::string_view code, std::string_view name)
      : code_(code), name_(name), token_(firstJavaToken(code)), open_(1) {}

  /// False at the end of the text, or if the next token starts at `end` or later.
  bool advance(std::size_t end) {
    if (token_.empty() || static_cast<std::size_t>(token_.data() - code_.data()) >= end) return false;
    read();
    previous_ = std::exchange(token_, tokenAfter(token_));
    return true;
  }

  /// Whether the nearest declaration in scope is of a local.
  bool seesLocal() const {
    for (auto bracket = open_.rbegin(); bracket != open_.rend(); ++bracket) {
      if (bracket->headDeclares || bracket->declares) return bracket->headDeclares || !bracket->isOfClass;
    }
    return false;
  }

 private:
  struct Bracket {
    bool isOfClass = false;        ///< A class's body, or the arguments that an anonymous one follows.
    bool isInDeclaration = false;  ///< So a name after a comma is declared too.
    bool declares = false;
    bool mentions = false;
    /// The parentheses of a method, a `for`, a `catch` or a lambda declared it for the statement that
    /// follows.
    bool headDeclares = false;
  };

  std::string_view tokenAfter(std::string_view token) const {
    return firstJavaToken(javaTextAfter(token, code_));
  }
  bool arrowFollows() const { return tokenAfter(token_) == "-" && tokenAfter(tokenAfter(token_)) == ">"; }

  void read() {
    if (token_ == "(" || token_ == "{") {
      open_.push_back({.isOfClass = std::exchange(classFollows_, false)});
    } else if ((token_ == ")" || token_ == "}") && open_.size() > 1) {
      closeBracket();
    } else if (token_ == ";") {
      open_.back().isInDeclaration = classFollows_ = false;
      endStatement();
    } else if (token_ == "[") {
      classFollows_ = false;
    } else if (isAmong(token_, {"class", "interface", "enum", "new"})) {
      classFollows_ = !isAmong(previous_, {".", ":"});
    } else if (isWord(token_)) {
      readWord();
    }
  }

  void closeBracket() {
    const Bracket closed = open_.back();
    open_.pop_back();
    if (token_ == "}") return endStatement();
    classFollows_ = closed.isOfClass && tokenAfter(token_) == "{";
    open_.back().headDeclares |= closed.declares || (closed.mentions && arrowFollows());
  }

  void endStatement() {
    if (!isAmong(tokenAfter(token_), {"else", "catch", "finally"})) open_.back().headDeclares = false;
  }

  void readWord() {
    Bracket& bracket = open_.back();
    const bool isDeclared = isAmong(tokenAfter(token_), {"=", ";", ",", ":", ")", "["}) &&
                            (followsType() || (previous_ == "," && bracket.isInDeclaration));
    bracket.isInDeclaration |= isDeclared;
    if (token_ != name_) return;
    bracket.declares |= isDeclared;
    bracket.headDeclares |= arrowFollows() && previous_ != "case";
    bracket.mentions = true;
  }

  /// A generic type is left out: it looks like a comparison, and is no integer and no array.
  bool followsType() const {
    if (previous_ == ".") return std::string_view(code_.begin(), previous_.end()).ends_with("...");
    return previous_ == "]" ||
           (isWord(previous_) && !isAmong(previous_, {"return", "throw", "else", "do", "case", "assert",
                                                      "yield", "break", "continue"}));
  }

  std::string_view code_;
  std::string_view name_;
  std::string_view token_;
  std::string_view previous_;
  std::vector<Bracket> open_;
  bool classFollows_ = false;
};

}  // namespace

bool namesLocal(std::string_view code, std::string_view name, std::size_t begin, std::size_t end) {
  DeclarationScanner scanner(code, name);
  while (scanner.advance(begin)) continue;
  while (!scanner.seesLocal()) {
    if (!scanner.advance(end)) return false;
  }
  return true;
}

}  // namespace jopt
