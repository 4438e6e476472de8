#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/generator/dice.h"
#include "tests/support/generator/generator.h"

namespace jopt::test {

/// A method that later ones may call.
struct GeneratedCallee {
  char result;       ///< `I`, `J` or `V`.
  std::string call;  ///< A template, as MethodWriter::expand takes it.
  unsigned cost;     ///< In statements run.
};

/// Writes the body of one method from templates. In them, `$` and a letter stands for something random:
///
///     I J D   an int, long or double expression     i j   an int or long that can be assigned to
///     N A O   a Node, an int[] or an Op             n a   a local that holds a Node or an int[]
///     K L     an int or long constant               k     a small count
///     C       a condition                           X     an index
///     Z Y     an int or long divisor                S     some statements
///     E       a statement that leaves
class MethodWriter {
 public:
  MethodWriter(Dice& dice, Flavour flavour, const std::vector<GeneratedCallee>& callees, bool isInNode);

  /// `parameters` has a letter from `IJNA` for each, and they are named p0, p1 and so on.
  std::string body(std::string_view parameters, char result, unsigned statements);
  unsigned cost() const { return cost_; }

 private:
  using Templates = std::vector<const char*>;

  std::string expand(std::string_view text);
  std::string oneOf(const Templates& templates) { return expand(dice_.among(templates)); }
  std::string placeholder(char letter);
  std::vector<std::string>& variablesOf(char type) { return variables_[std::string_view("IJNA").find(type)]; }
  bool isJvm() const { return flavour_ == Flavour::Jvm; }
  bool mayFault() { return isJvm() && dice_.percent(handlers_ > 0 ? 25 : 2); }
  bool isLeaf() { return depth_ > 3 || dice_.percent(depth_ * 22); }

  std::string intExpression();
  std::string intLeaf();
  std::string intConstant();
  std::string longExpression();
  std::string doubleExpression();
  std::string condition();
  std::string reference(char type);
  std::string call(char result);

  std::string block();
  std::string statement();
  std::string simpleStatement();
  std::string exchanges();
  std::string leavingStatement();
  std::string loop();
  std::string switchStatement();
  std::string guardedStatement();

  Dice& dice_;
  Flavour flavour_;
  const std::vector<GeneratedCallee>& callees_;
  bool isInNode_;
  char result_ = 'V';
  std::vector<std::string> variables_[4];
  std::vector<std::string> counters_;  ///< Of the enclosing loops, which only they assign to.
  std::vector<std::string> recent_;    ///< Expressions to use again.
  unsigned depth_ = 0;
  unsigned nesting_ = 0;
  unsigned handlers_ = 0;
  unsigned statementsLeft_ = 0;
  unsigned repetitions_ = 1;
  unsigned cost_ = 1;
};

}  // namespace jopt::test
