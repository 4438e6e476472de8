#include "targets/description/formula.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <charconv>
#include <utility>

#include "generated/CostFormulaLexer.h"
#include "generated/CostFormulaParser.h"
#include "support/error.h"
#include "support/spelling.h"

namespace jopt {
namespace {

/// Far above any real cost, and low enough that a product of two cannot overflow.
constexpr std::int64_t largestFormulaValue = 1'000'000'000;
/// The parser recurses on brackets.
constexpr std::size_t longestFormula = 500;

class FormulaErrorListener : public antlr4::BaseErrorListener {
  void syntaxError(antlr4::Recognizer*, antlr4::Token* token, std::size_t, std::size_t column,
                   const std::string&, std::exception_ptr) override {
    if (token != nullptr && token->getType() == antlr4::Token::EOF)
      throw BadInput("the formula ends too early");
    throw BadInput(fmt::format("the formula goes wrong at column {}", column + 1));
  }
};

}  // namespace

class Formula::Compiler {
  using Parser = generated::CostFormulaParser;

 public:
  Compiler(const Values& values, std::string_view variable) : values_(values), variable_(variable) {}

  std::vector<Step> compile(Parser::SumContext& path) {
    sum(path);
    return std::exchange(steps_, {});
  }

 private:
  void sum(Parser::SumContext& context) {
    const auto terms = context.product();
    for (std::size_t i = 0; i < terms.size(); ++i) {
      product(*terms[i]);
      if (i == 0) continue;
      steps_.push_back({context.operators[i - 1]->getText() == "+" ? Step::Kind::Add : Step::Kind::Subtract});
    }
  }

  void product(Parser::ProductContext& context) {
    const auto factors = context.atom();
    for (std::size_t i = 0; i < factors.size(); ++i) {
      atom(*factors[i]);
      if (i > 0) steps_.push_back({Step::Kind::Multiply});
    }
  }

  void atom(Parser::AtomContext& context) {
    if (context.NUMBER()) return number(context.getText());
    if (context.NAME()) return name(context.getText());
    sum(*context.sum());
    if (context.clamp) steps_.push_back({Step::Kind::Clamp});
  }

  void number(const std::string& digits) {
    std::int64_t value = largestFormulaValue + 1;
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    steps_.push_back({Step::Kind::Number, value});
  }

  void name(const std::string& text) {
    if (text == variable_) return steps_.push_back({Step::Kind::Variable});
    if (const auto found = values_.find(text); found != values_.end()) {
      return steps_.push_back({Step::Kind::Number, found->second});
    }
    std::vector<std::string> known;
    for (const auto& [symbol, value] : values_) known.push_back(symbol);
    throw BadInput(fmt::format("the formula has no symbol '{}'{}", text, didYouMean(text, known)));
  }

  const Values& values_;
  std::string_view variable_;
  std::vector<Step> steps_;
};

Formula::Formula(std::string_view text, const Values& values, std::string_view variable) {
  if (text.size() > longestFormula) {
    throw BadInput(fmt::format("the formula is longer than {} characters", longestFormula));
  }
  // ANTLR decodes its input as UTF-8, and no formula has anything but ASCII.
  std::string ascii(text);
  std::ranges::replace_if(ascii, [](char c) { return (c & 0x80) != 0; }, '?');

  FormulaErrorListener errors;
  antlr4::ANTLRInputStream input(ascii);
  generated::CostFormulaLexer lexer(&input);
  antlr4::CommonTokenStream tokens(&lexer);
  generated::CostFormulaParser parser(&tokens);
  for (antlr4::Recognizer* stage : std::initializer_list<antlr4::Recognizer*>{&lexer, &parser}) {
    stage->removeErrorListeners();
    stage->addErrorListener(&errors);
  }

  Compiler compiler(values, variable);
  for (auto* path : parser.formula()->sum()) {
    paths_.push_back(compiler.compile(*path));
    usesVariable_ |= std::ranges::count(paths_.back(), Step::Kind::Variable, &Step::kind) > 0;
  }
}

std::uint64_t Formula::evaluate(std::size_t path, std::int64_t variable) const {
  boost::container::small_vector<std::int64_t, 8> stack;
  const auto pop = [&] {
    const std::int64_t top = stack.back();
    stack.pop_back();
    return top;
  };
  for (const Step& step : paths_[path]) {
    std::int64_t result = 0;
    switch (step.kind) {
      case Step::Kind::Number: result = step.number; break;
      case Step::Kind::Variable: result = variable; break;
      case Step::Kind::Add: result = pop(), result += pop(); break;
      case Step::Kind::Subtract: result = -pop(), result += pop(); break;
      case Step::Kind::Multiply: result = pop(), result *= pop(); break;
      case Step::Kind::Clamp: result = std::max<std::int64_t>(pop(), 0); break;
    }
    if (std::abs(result) > largestFormulaValue) {
      throw BadInput(fmt::format("the formula reaches a value beyond {}", largestFormulaValue));
    }
    stack.push_back(result);
  }
  if (stack.back() < 0) throw BadInput(fmt::format("the formula gives {} cycles", stack.back()));
  return stack.back();
}

std::uint64_t Formula::dearest(std::int64_t variable) const {
  std::uint64_t most = 0;
  for (std::size_t path = 0; path < paths_.size(); ++path) most = std::max(most, evaluate(path, variable));
  return most;
}

}  // namespace jopt
