#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace jopt {

/// A cost formula of CostFormula.g4, with all its names but one filled in.
class Formula {
 public:
  using Values = std::map<std::string, std::int64_t, std::less<>>;

  /// `variable` may occur besides the names in `values`. Throws BadInput, naming the column.
  Formula(std::string_view text, const Values& values, std::string_view variable = {});

  std::size_t pathCount() const { return paths_.size(); }
  bool usesVariable() const { return usesVariable_; }

  /// Throws BadInput if the result is negative or absurdly large.
  std::uint64_t evaluate(std::size_t path, std::int64_t variable = 0) const;
  std::uint64_t dearest(std::int64_t variable = 0) const;

 private:
  class Compiler;

  /// A step of a stack machine.
  struct Step {
    enum class Kind { Number, Variable, Add, Subtract, Multiply, Clamp } kind;
    std::int64_t number = 0;
  };

  std::vector<std::vector<Step>> paths_;
  bool usesVariable_ = false;
};

}  // namespace jopt
