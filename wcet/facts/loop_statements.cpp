#include "wcet/facts/loop_statements.h"

#include <cstdint>

#include "wcet/facts/java_text.h"

namespace jopt {
namespace {

/// Reads the tokens once, with a stack of the statements and brackets that are open.
class LoopScanner {
 public:
  explicit LoopScanner(std::string_view code) : code_(code), open_{{Construct::Body}} {}

  std::vector<LoopExtent> run() && {
    for (token_ = firstJavaToken(code_); !token_.empty(); token_ = nextToken()) {
      read();
      previous_ = token_;
    }
    return std::move(loops_);
  }

 private:
  enum class Construct : std::uint8_t {
    Loop,
    Do,
    DoTest,
    If,
    Head,  ///< The parentheses after a keyword.
    Parentheses,
    Block,
    Body,  ///< All other braces: of a class, a method, a lambda or an array.
  };

  struct Open {
    Construct construct;
    std::size_t body = 0;
    std::size_t loop = 0;
  };

  std::size_t position() const { return token_.data() - code_.data(); }
  std::string_view nextToken() const { return firstJavaToken(javaTextAfter(token_, code_)); }

  void read() {
    if (token_ == "while" && open_.back().construct == Construct::DoTest) {
      loops_[open_.back().loop].closing = position();
    } else if (isAmong(token_, {"for", "while", "do"})) {
      open(token_ == "do" ? Construct::Do : Construct::Loop);
      loops_.push_back({position(), position(), 0, code_.size(), open_.back().body});
    } else if (token_ == "if") {
      open(Construct::If);
    } else if (token_ == "(") {
      const bool isHead =
          isAmong(previous_, {"for", "while", "if", "switch", "synchronized", "try", "catch"});
      open(isHead ? Construct::Head : Construct::Parentheses);
    } else if (token_ == "{") {
      const bool isBlock = previous_ == ")"
                               ? lastClosed_ == Construct::Head
                               : isAmong(previous_, {";", "{", "}", ":", "do", "else", "try", "finally"});
      open(isBlock ? Construct::Block : Construct::Body);
    } else if (token_ == ")" || token_ == "}") {
      closeBracket();
    } else if (token_ == ";") {
      endStatement();
    }
  }

  void open(Construct construct) {
    open_.push_back(
        {construct, construct == Construct::Body ? position() : open_.back().body, loops_.size()});
  }

  void closeBracket() {
    if (open_.size() == 1) return;
    lastClosed_ = open_.back().construct;
    open_.pop_back();
    if (lastClosed_ == Construct::Block && !isAmong(nextToken(), {"catch", "finally"})) endStatement();
    if (lastClosed_ != Construct::Head || open_.back().construct != Construct::Loop) return;
    LoopExtent& loop = loops_[open_.back().loop];
    if (loop.headEnd == loop.begin) loop.headEnd = position();
  }

  /// With those statements that it is the last part of.
  void endStatement() {
    for (;;) {
      const Open statement = open_.back();
      if (statement.construct == Construct::Do) {
        open_.back().construct = Construct::DoTest;
        return;
      }
      if (statement.construct > Construct::If) return;
      open_.pop_back();
      if (statement.construct != Construct::If) {
        loops_[statement.loop].last = position();
      } else if (nextToken() == "else") {
        return;
      }
    }
  }

  std::string_view code_;
  std::string_view token_;
  std::string_view previous_;
  Construct lastClosed_ = Construct::Body;
  std::vector<Open> open_;
  std::vector<LoopExtent> loops_;
};

}  // namespace

std::vector<LoopExtent> findLoopStatements(std::string_view code) {
  return LoopScanner(code).run();
}

}  // namespace jopt
