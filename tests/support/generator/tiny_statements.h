#pragma once

#include "tests/support/generator/dice.h"
#include "tests/support/generator/generator.h"

namespace jopt::test {

/// Writes short bodies over `x`, `y`, the int `s` and the four ints in `cells`. It works from templates, in
/// which `$` and a letter stands for something random:
///
///     V  a variable      K  a constant next to a landmark    k  a small count     R  a comparison operator
///     E  an expression   C  a condition                      A  an assignment     S  a statement
///     N  a new name      n  that name again                  X  an index
class TinyStatements {
 public:
  TinyStatements(Dice& dice, Flavour flavour);

  /// One to four statements and a return. It may call one of the first `callees` methods `m0`, `m1` and so
  /// on.
  std::string body(unsigned callees, std::vector<const char*> ownStatements = {});
  const std::vector<int>& landmarks() const { return landmarks_; }
  /// With the variables of the last body, or else with `x`.
  std::string expand(std::string_view text);

 private:
  std::string oneOf(const std::vector<const char*>& templates);
  std::string placeholder(char letter);
  std::string expression();
  std::string condition();
  std::string assignment();
  std::string statement();

  Dice& dice_;
  Flavour flavour_;
  std::vector<int> landmarks_{0};
  std::vector<std::string> variables_{"x"};
  std::vector<const char*> ownStatements_;
  unsigned callees_ = 0;
  unsigned names_ = 0;
  unsigned depth_ = 0;
};

}  // namespace jopt::test
