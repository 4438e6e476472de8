#include "wcet/facts/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <mutex>

#include "generated/FlowFactLexer.h"
#include "generated/FlowFactParser.h"
#include "support/error.h"

namespace jopt {
namespace {

using FactGrammar = generated::FlowFactParser;
using StepKind = FormulaStep::Kind;

class FactSyntaxErrors : public antlr4::BaseErrorListener {
 public:
  void syntaxError(antlr4::Recognizer* /*recognizer*/, antlr4::Token* token, std::size_t /*line*/,
                   std::size_t /*column*/, const std::string& /*message*/,
                   std::exception_ptr /*error*/) override {
    if (!first.empty()) return;
    if (token == nullptr) {
      first = "it holds a character that no flow fact has";
    } else if (token->getType() == antlr4::Token::EOF) {
      first = "it ends too early";
    } else {
      first = fmt::format("'{}' is not expected there", token->getText());
    }
  }

  std::string first;
};

/// Decimal, even with a leading 0, or hexadecimal. Underscores and a final L are as in Java.
std::int64_t factNumber(const std::string& written) {
  std::string digits = written;
  std::erase(digits, '_');
  if (digits.ends_with('L') || digits.ends_with('l')) digits.pop_back();
  const bool hexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
  const char* end = digits.data() + digits.size();
  std::int64_t value = 0;
  const auto [stop, error] =
      std::from_chars(digits.data() + (hexadecimal ? 2 : 0), end, value, hexadecimal ? 16 : 10);
  if (error != std::errc() || stop != end) throw BadInput(fmt::format("'{}' is no 64-bit integer", written));
  return value;
}

std::uint32_t factOrdinal(const std::string& written) {
  const std::int64_t value = factNumber(written);
  if (value < 1 || value > INT32_MAX) throw BadInput(fmt::format("'{}' must count from 1", written));
  return static_cast<std::uint32_t>(value);
}

StepKind stepKindOf(const std::string& written) {
  // WCA's values are intervals, of which only the upper end counts.
  static const std::map<std::string, StepKind> kinds = {{"+", StepKind::Add},
                                                        {"sum", StepKind::Add},
                                                        {"*", StepKind::Multiply},
                                                        {"product", StepKind::Multiply},
                                                        {"-", StepKind::Subtract},
                                                        {"/", StepKind::Divide},
                                                        {"min", StepKind::Minimum},
                                                        {"intersection", StepKind::Minimum},
                                                        {"max", StepKind::Maximum},
                                                        {"union", StepKind::Maximum},
                                                        {"bitlength", StepKind::BitLength}};
  const auto found = kinds.find(written);
  if (found == kinds.end()) throw BadInput(fmt::format("there is no function '{}'", written));
  return found->second;
}

void appendSteps(FactGrammar::ExpressionContext& expression, WrittenFormula& formula) {
  const std::vector<FactGrammar::ExpressionContext*> operands = expression.expression();
  for (FactGrammar::ExpressionContext* operand : operands) appendSteps(*operand, formula);

  if (const antlr4::Token* operation = expression.function ? expression.function : expression.operation) {
    const StepKind kind = stepKindOf(operation->getText());
    if (kind == StepKind::BitLength && operands.size() != 1) throw BadInput("bitlength takes one argument");
    formula.insert(formula.end(), kind == StepKind::BitLength ? 1 : operands.size() - 1, {{kind}});
  } else if (expression.sign != nullptr && expression.sign->getText() == "-") {
    formula.push_back({{StepKind::Negate}});
  } else if (expression.Number() != nullptr) {
    formula.push_back({{StepKind::Constant, factNumber(expression.getText())}});
  } else if (expression.name() != nullptr) {
    formula.push_back({.name = expression.getText()});
  }
}

WrittenFact writtenFactOf(FactGrammar::FactContext& context) {
  using enum WrittenFact::Kind;
  static const std::map<std::string, WrittenFact::Kind> kinds = {
      {"loop", Loop},           {"count", Count},         {"never", Count},
      {"exclusive", Exclusive}, {"recursion", Recursion}, {"cost", Cost},
      {"argument", Argument},   {"field", Field},         {"read", Read}};

  WrittenFact fact{kinds.at(context.kind->getText())};
  if (context.name() != nullptr) fact.name = context.name()->getText();
  if (context.length != nullptr) fact.name = "length";
  if (FactGrammar::LimitContext* limit = context.limit()) {
    appendSteps(*limit->expression(), fact.high);
    if (limit->relation->getText() == "<") {
      fact.high.insert(fact.high.end(), {{{StepKind::Constant, 1}}, {{StepKind::Subtract}}});
    }
  } else if (!context.expression().empty()) {
    appendSteps(*context.expression(0), fact.low);
    appendSteps(*context.expression(1), fact.high);
  } else {
    fact.high = {{{StepKind::Constant, 0}}};
  }
  if (FactGrammar::ScopeContext* scope = context.scope()) {
    fact.perCall = scope->perCall != nullptr;
    if (!fact.perCall) fact.outer = scope->Number() ? factOrdinal(scope->Number()->getText()) : 1;
    if (scope->String() != nullptr) fact.name = scope->String()->getText();
    std::erase(fact.name, '"');
  }
  return fact;
}

std::vector<WrittenFact> writtenFactsOf(FactGrammar::FactsContext& context) {
  std::vector<WrittenFact> facts;
  for (FactGrammar::FactContext* fact : context.fact()) facts.push_back(writtenFactOf(*fact));
  return facts;
}

/// A comment may be in any encoding, and the runtime takes only UTF-8.
std::string_view withoutLineComment(std::string_view text) {
  return text.substr(0, text.find("//"));
}

template <class Rule, class Convert>
auto parseFactRule(std::string_view text, Rule rule, Convert convert) {
  constexpr std::size_t longestFact = 1000;  // The parser recurses on nested parentheses.
  text = withoutLineComment(text);
  if (text.size() > longestFact) throw BadInput("it is too long");

  // All parsers share their prediction tables.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  antlr4::ANTLRInputStream input;
  try {
    input.load(std::string(text));
  } catch (const std::range_error&) {
    throw BadInput("it is not in UTF-8");
  }
  FactSyntaxErrors errors;
  generated::FlowFactLexer lexer(&input);
  lexer.removeErrorListeners();
  lexer.addErrorListener(&errors);
  antlr4::CommonTokenStream tokens(&lexer);
  FactGrammar parser(&tokens);
  parser.removeErrorListeners();
  parser.addErrorListener(&errors);
  auto* tree = (parser.*rule)();
  if (!errors.first.empty()) throw BadInput(errors.first);
  return convert(*tree);
}

}  // namespace

WrittenAnnotation parseAnnotation(std::string_view text) {
  return parseFactRule(text, &FactGrammar::annotation, [](auto& tree) {
    return WrittenAnnotation{writtenFactsOf(*tree.facts()),
                             tree.remark() ? tree.remark()->start->getText() : ""};
  });
}

WrittenFileLine parseFactFileLine(std::string_view text) {
  return parseFactRule(text, &FactGrammar::fileLine, [](auto& tree) {
    WrittenFileLine line;
    FactGrammar::PlaceContext* place = tree.place();
    if (place == nullptr) return line;
    line.member = place->member()->getText() + (place->Descriptor() ? place->Descriptor()->getText() : "");
    if (place->lineNumber != nullptr) line.line = factOrdinal(place->lineNumber->getText());
    if (place->loopNumber != nullptr) line.loop = factOrdinal(place->loopNumber->getText());
    line.facts = writtenFactsOf(*tree.facts());
    return line;
  });
}

}  // namespace jopt
