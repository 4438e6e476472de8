#include "wcet/facts/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <mutex>

#include "generated/FlowFactLexer.h"
#include "generated/FlowFactParser.h"
#include "support/error.h"
#include "wcet/facts/java_text.h"

namespace jopt {
namespace {

using FactGrammar = generated::FlowFactParser;
using StepKind = FormulaStep::Kind;

/// What the lexer reads: the runtime takes only UTF-8, so each byte becomes the character of its number.
std::string charactersOf(std::string_view bytes) {
  std::string characters;
  for (const unsigned char byte : bytes) {
    if (byte >= 0x80) characters += static_cast<char>(0xC0 | byte >> 6);
    characters += static_cast<char>(byte >= 0x80 ? byte & 0xBF : byte);
  }
  return characters;
}

/// The bytes of a token or a rule, as they were written.
std::string textOf(auto& piece) {
  const std::string characters = piece.getText();
  std::string bytes;
  for (std::size_t at = 0; at < characters.size(); ++at) {
    const auto first = static_cast<unsigned char>(characters[at]);
    bytes += static_cast<char>(first < 0x80 ? first : first << 6 | (characters[++at] & 0x3F));
  }
  return bytes;
}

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
      first = fmt::format("'{}' is not expected there", textOf(*token));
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
    const StepKind kind = stepKindOf(textOf(*operation));
    if (kind == StepKind::BitLength && operands.size() != 1) throw BadInput("bitlength takes one argument");
    formula.insert(formula.end(), kind == StepKind::BitLength ? 1 : operands.size() - 1, {{kind}});
  } else if (expression.sign != nullptr && textOf(*expression.sign) == "-") {
    formula.push_back({{StepKind::Negate}});
  } else if (expression.Number() != nullptr) {
    formula.push_back({{StepKind::Constant, factNumber(textOf(expression))}});
  } else if (expression.name() != nullptr) {
    formula.push_back({.name = textOf(expression)});
  }
}

/// A unit of real time is in nanoseconds.
std::int64_t sizeOfUnit(const std::string& unit) {
  static const std::map<std::string, std::int64_t> sizes = {
      {"cycles", 1},     {"bits", 1},     {"ns", 1},         {"us", 1000},        {"\u00B5s", 1000},
      {"\u03BCs", 1000}, {"\xB5s", 1000}, {"ms", 1'000'000}, {"s", 1'000'000'000}};
  const auto found = sizes.find(unit);
  if (found == sizes.end()) throw BadInput("a time needs one of the units cycles, ns, us, ms, s and bits");
  return found->second;
}

/// A number with any fraction, times `unit`, rounded up.
std::int64_t scaledNumber(std::string written, std::int64_t unit) {
  const std::size_t point = written.find('.');
  const std::size_t decimals = point == std::string::npos ? 0 : written.size() - point - 1;
  // `20.000` may well mean twenty thousand.
  if (decimals != 0 && unit == 1) throw BadInput("cycles, bits and nanoseconds are whole numbers");
  std::erase(written, '.');
  __int128_t scaled = __int128_t{factNumber(written)} * unit;
  for (std::size_t decimal = 0; decimal < decimals; ++decimal) scaled = (scaled + 9) / 10;
  return static_cast<std::int64_t>(std::min<__int128_t>(scaled, INT64_MAX));
}

void readDuration(FactGrammar::DurationContext& duration, WrittenFact& fact) {
  std::string number = duration.Decimal() ? textOf(*duration.Decimal()) : "1";
  std::string unit = duration.unit ? textOf(*duration.unit) : "";
  if (duration.Duration() != nullptr) {
    const std::string both = textOf(*duration.Duration());
    number = both.substr(0, both.find_first_not_of("0123456789_."));
    unit = both.substr(number.size());
  }
  using enum WaitingTime::Unit;
  if (unit != "cycles") fact.unit = unit == "bits" ? SerialBits : Nanoseconds;
  fact.high = {{{StepKind::Constant, scaledNumber(number, sizeOfUnit(unit))}}};
  FactGrammar::ExpressionContext* factor = duration.expression();
  if (factor == nullptr) return;
  const bool isSum =
      factor->operation != nullptr && stepKindOf(textOf(*factor->operation)) < StepKind::Multiply;
  if (isSum && (duration.Duration() || duration.Decimal()))
    throw BadInput("only a part of its sum has a unit");
  appendSteps(*factor, fact.high);
  fact.high.push_back({{StepKind::Multiply}});
}

WrittenFact writtenFactOf(FactGrammar::FactContext& context) {
  using enum WrittenFact::Kind;
  static const std::map<std::string, WrittenFact::Kind> kinds = {
      {"loop", Loop},           {"count", Count},   {"never", Count},       {"exclusive", Exclusive},
      {"recursion", Recursion}, {"cost", Cost},     {"argument", Argument}, {"field", Field},
      {"read", Read},           {"time", LoopTime}, {"cycles", LoopTime},   {"receiver", Receiver}};

  WrittenFact fact{kinds.at(textOf(*context.kind))};
  for (FactGrammar::NameContext* name : context.name())
    (fact.kind == Receiver ? fact.classes.emplace_back() : fact.name) = textOf(*name);
  if (context.length != nullptr) fact.name = "length";
  if (context.duration() != nullptr) {
    readDuration(*context.duration(), fact);
  } else if (FactGrammar::LimitContext* limit = context.limit()) {
    appendSteps(*limit->expression(), fact.high);
    if (textOf(*limit->relation()) == "<") {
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
    if (!fact.perCall) fact.outer = scope->Number() ? factOrdinal(textOf(*scope->Number())) : 1;
    if (scope->String() != nullptr) fact.name = textOf(*scope->String());
    std::erase(fact.name, '"');
  }
  return fact;
}

std::vector<WrittenFact> writtenFactsOf(FactGrammar::FactsContext& context) {
  std::vector<WrittenFact> facts;
  for (FactGrammar::FactContext* fact : context.fact()) facts.push_back(writtenFactOf(*fact));
  return facts;
}

/// A sign from beyond ASCII, such as that for times, is lexed as a word but may go on with the formula.
std::string firstWordOf(FactGrammar::RemarkContext& remark) {
  std::string word = textOf(*remark.start);
  const auto isBeyondAscii = [](unsigned char byte) { return byte >= 0x80; };
  if (word.size() <= 3 && std::ranges::all_of(word, isBeyondAscii))
    throw BadInput(fmt::format("'{}' is not expected there", word));
  return word;
}

/// `#` is also part of a method's name: in the place of a file's line, and in quotes.
std::string_view withoutComment(std::string_view text, bool startsWithPlace) {
  bool isInPlace = startsWithPlace;
  bool isQuoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool followsName = at > 0 && isInJavaName(text[at - 1]) && (isInPlace || isQuoted);
    if ((text[at] == '#' && !followsName) || text.substr(at).starts_with("//")) return text.substr(0, at);
    if (text[at] == ':') isInPlace = false;
    if (text[at] == '"') isQuoted = !isQuoted;
  }
  return text;
}

/// Text that was pasted from a document has spaces that do not break.
std::string withPlainSpaces(std::string_view text) {
  constexpr std::string_view unbroken = "\u00A0";
  std::string plain(text);
  for (std::size_t at = plain.find(unbroken); at != std::string::npos; at = plain.find(unbroken, at))
    plain.replace(at, unbroken.size(), " ");
  return plain;
}

template <class Rule, class Convert>
auto parseFactRule(std::string_view text, bool isFileLine, Rule rule, Convert convert) {
  constexpr std::size_t longestFact = 1000;  // The parser recurses on nested parentheses.
  const std::string plain = withPlainSpaces(text);
  text = withoutComment(plain, isFileLine);
  if (text.size() > longestFact) throw BadInput("it is too long");

  // All parsers share their prediction tables.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  antlr4::ANTLRInputStream input;
  input.load(charactersOf(text));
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
  return parseFactRule(text, false, &FactGrammar::annotation, [](auto& tree) {
    return WrittenAnnotation{writtenFactsOf(*tree.facts()), tree.remark() ? firstWordOf(*tree.remark()) : ""};
  });
}

WrittenFileLine parseFactFileLine(std::string_view text) {
  return parseFactRule(text, true, &FactGrammar::fileLine, [](auto& tree) {
    WrittenFileLine line;
    FactGrammar::PlaceContext* place = tree.place();
    if (place == nullptr) return line;
    line.member = textOf(*place->member()) + (place->Descriptor() ? textOf(*place->Descriptor()) : "");
    if (place->lineNumber != nullptr) line.line = factOrdinal(textOf(*place->lineNumber));
    if (place->loopNumber != nullptr) line.loop = factOrdinal(textOf(*place->loopNumber));
    line.facts = writtenFactsOf(*tree.facts());
    return line;
  });
}

}  // namespace jopt
