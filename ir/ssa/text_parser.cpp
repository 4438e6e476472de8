#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <map>

#include "ir/ssa/text.h"
#include "support/error.h"

namespace jopt::ssa {
namespace {

/// The tokens of one line.
class LineScanner {
 public:
  LineScanner() = default;
  LineScanner(std::string_view line, std::size_t number) : rest_(line), number_(number) {}

  [[noreturn]] void fail(std::string_view expected) const {
    throw BadInput(fmt::format("line {} of the SSA text: expected {} before '{}'", number_, expected, rest_));
  }

  std::string_view peek() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r"), rest_.size()));
    return rest_.substr(0, std::max<std::size_t>(rest_.find_first_of(" \t\r(),:=@#{\""), 1));
  }
  bool atEnd() { return peek().empty(); }

  std::string_view take() {
    const std::string_view token = peek();
    if (token.empty()) fail("more");
    rest_.remove_prefix(token.size());
    return token;
  }

  bool accept(std::string_view token) { return peek() == token && !take().empty(); }

  void expect(std::string_view token) {
    if (!accept(token)) fail(fmt::format("'{}'", token));
  }

  template <class Number>
  Number number(std::size_t suffixLength = 0) {
    const std::string_view token = peek();
    const char* end = token.end() - suffixLength;
    Number value{};
    const auto result = std::from_chars(token.begin(), end, value);
    if (result.ec != std::errc() || result.ptr != end) fail("a number");
    take();
    return value;
  }

  std::string enclosed(std::string_view open = "{", char close = '}') {
    expect(open);
    std::string text;
    for (char c = character(); c != close; c = character()) {
      const bool isEscaped = c == '\\';
      if (isEscaped) c = character();
      text += isEscaped && c == 'n' ? '\n' : c;
    }
    return text;
  }

 private:
  char character() {
    if (rest_.empty()) fail("a closing mark");
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  std::string_view rest_;
  std::size_t number_ = 0;
};

class FunctionParser {
 public:
  explicit FunctionParser(const Method& method) { function_.method = &method; }

  Function run(std::string_view text) && {
    for (std::size_t number = 1; !text.empty(); ++number) {
      const std::size_t end = std::min(text.find('\n'), text.size());
      line_ = LineScanner(text.substr(0, end), number);
      text.remove_prefix(std::min(end + 1, text.size()));
      if (line_.atEnd()) continue;
      current_ == noBlock ? parseHeading() : parseStatement();
      if (!line_.atEnd()) line_.fail("the end of the line");
    }
    if (current_ != noBlock || function_.blocks.empty()) throw BadInput("the SSA text ends without an exit");
    for (const auto& [name, entry] : names_) {
      if (!entry.isDefined) throw BadInput(fmt::format("the SSA text does not define {}", name));
    }
    return std::move(function_);
  }

 private:
  struct Name {
    std::uint32_t id;
    bool isDefined = false;
  };

  bool atName(char prefix) {
    const std::string_view token = line_.peek();
    return token.size() > 1 && token[0] == prefix && token[1] >= '0' && token[1] <= '9';
  }

  /// The block (`b`) or value (`v`) that is named next, which is made on its first mention.
  std::uint32_t parseName(char prefix, bool defines = false) {
    if (!atName(prefix)) line_.fail(prefix == 'b' ? "a block" : "a value");
    const auto [at, isNew] = names_.try_emplace(line_.peek());
    if (isNew) at->second.id = prefix == 'b' ? function_.addBlock() : function_.add({});
    if (defines && at->second.isDefined) line_.fail("a new name");
    at->second.isDefined |= defines;
    line_.take();
    return at->second.id;
  }

  template <class Action>
  void parseList(Action&& parseItem) {
    do {
      parseItem();
    } while (line_.accept(","));
  }

  Value parseDefinition() {
    const Value value = parseName('v', true);
    line_.expect(":");
    const auto* const type = std::ranges::find(typeNames, line_.peek());
    if (type == typeNames.end()) line_.fail("a type");
    line_.take();
    function_[value].type = static_cast<Type>(type - typeNames.begin());
    return value;
  }

  void parseHeading() {
    current_ = parseName('b', true);
    if (line_.accept("(")) {
      parseList([&] {
        const Value value = parseDefinition();
        auto& list = current_ == entryBlock ? function_.parameters : function_.blocks[current_].phis;
        function_[value].kind = current_ == entryBlock ? NodeKind::Parameter : NodeKind::Phi;
        if (current_ == entryBlock) function_[value].immediate = list.size();
        list.push_back(value);
      });
      line_.expect(")");
    }
    line_.expect(":");
    if (!line_.atEnd()) parseList([&] { parseLoopNote(); });
  }

  void parseLoopNote() {
    if (line_.accept("delay")) {
      function_.blocks[current_].isDelayLoop = true;
    } else if (line_.accept("wait")) {
      const auto amount = line_.number<std::uint64_t>();
      const auto* const unit = std::ranges::find(WaitingTime::unitNames, line_.peek());
      if (unit == WaitingTime::unitNames.end()) line_.fail("a unit of time");
      line_.take();
      function_.blocks[current_].waitingTimes.push_back(
          {amount, static_cast<WaitingTime::Unit>(unit - WaitingTime::unitNames.begin()), {}});
    } else if (line_.accept("expect")) {
      function_.blocks[current_].expectedBackEdges = line_.number<std::uint64_t>();
    } else {
      line_.expect("bound");
      const FactId fact = parseFact();
      function_.blocks[current_].backEdgeMarks.push_back(fact);
    }
  }

  FactId parseFact() {
    Fact fact{constantFormula(line_.number<std::uint64_t>())};
    line_.expect("per");
    fact.perIteration = line_.accept("round");
    if (fact.perIteration) line_.expect("of");
    if (!line_.accept("call")) fact.scope = parseName('b');
    const auto id = static_cast<FactId>(function_.facts.bounds.size());
    function_.facts.bounds.push_back(std::move(fact));
    return line_.accept("#") ? sharedFacts_.try_emplace(line_.number<int>(), id).first->second : id;
  }

  MemberRef parseMember() {
    const bool isInterface = line_.accept("interface");
    const std::string text = line_.enclosed();
    const std::size_t dot = text.find('.');
    const std::size_t colon = text.find(':', dot);
    if (colon == std::string::npos) line_.fail("{owner.name:descriptor}");
    return {Symbol(text.substr(0, dot)), Symbol(text.substr(dot + 1, colon - dot - 1)),
            Symbol(text.substr(colon + 1)), isInterface};
  }

  MethodHandleConstant parseHandle() {
    line_.expect("handle");
    return {static_cast<MethodHandleConstant::Kind>(line_.number<int>()), parseMember()};
  }

  Shared<DynamicRef> parseDynamic() {
    DynamicRef site;
    line_.expect("dynamic");
    site.name = Symbol(line_.enclosed());
    site.descriptor = Symbol(line_.enclosed());
    line_.expect("(");
    site.bootstrap = parseHandle();
    while (line_.accept(",")) site.arguments.push_back(parseConstant());
    line_.expect(")");
    return Shared(std::move(site));
  }

  Constant parseConstant() {
    const std::string_view token = line_.peek();
    if (line_.accept("null")) return NullConstant{};
    if (line_.accept("class")) return ClassConstant{Symbol(line_.enclosed())};
    if (line_.accept("type")) return MethodTypeConstant{Symbol(line_.enclosed())};
    if (token == "handle") return parseHandle();
    if (token == "dynamic") return parseDynamic();
    if (token == "\"") return StringConstant{Symbol(line_.enclosed("\"", '"'))};
    if (token.ends_with('L')) return line_.number<std::int64_t>(1);
    if (token.ends_with('F')) return FloatConstant{std::bit_cast<std::uint32_t>(line_.number<float>(1))};
    if (token.ends_with('D')) return DoubleConstant{std::bit_cast<std::uint64_t>(line_.number<double>(1))};
    return line_.number<std::int32_t>();
  }

  Values parseUses() {
    Values values;
    if (line_.atEnd()) return values;
    parseList([&] { values.push_back(atName('v') ? parseName('v') : function_.constant(parseConstant())); });
    return values;
  }

  Symbolic parseSymbolic(Opcode opcode) {
    if (isPush(opcode)) return parseConstant();
    if (isFieldAccess(opcode) || isInvoke(opcode)) return parseMember();
    if (opcode == Opcode::invokedynamic)
      return Symbolic(std::in_place_type<Shared<DynamicRef>>, parseDynamic());
    if (line_.peek() == "{") return Symbol(line_.enclosed());
    return {};
  }

  void parseStatement() {
    Value value = noValue;
    if (atName('v')) {
      value = parseDefinition();
      line_.expect("=");
    }
    Node node;
    if (line_.accept("caught")) {
      node.kind = NodeKind::Caught;
    } else if (line_.accept("count")) {
      node = {.kind = NodeKind::Mark, .immediate = parseFact()};
    } else {
      const auto opcode = opcodeNamed(line_.peek());
      if (!opcode) line_.fail("an opcode");
      line_.take();
      if (value == noValue && (isConditionalBranch(*opcode) || !fallsThrough(*opcode))) {
        parseExit(*opcode);
        return;
      }
      node.opcode = *opcode;
      node.symbolic = parseSymbolic(*opcode);
      if (line_.accept("#")) node.immediate = line_.number<std::int32_t>();
      node.operands = parseUses();
    }
    if (value == noValue) value = function_.add({});
    node.type = function_[value].type;
    function_[value] = std::move(node);
    function_.blocks[current_].body.push_back(value);
  }

  Edge parseEdge() {
    Edge edge;
    if (line_.accept("case")) edge.key = line_.number<std::int32_t>();
    edge.exceptional = line_.accept("catch");
    if (line_.peek() == "{") edge.catchType = Symbol(line_.enclosed());
    edge.target = parseName('b');
    if (line_.accept("(")) {
      edge.arguments = parseUses();
      line_.expect(")");
    }
    if (line_.accept("@")) edge.probability = std::clamp(line_.number<double>(), 0.0, 1.0) * certain;
    return edge;
  }

  void parseExit(Opcode opcode) {
    Exit exit;
    exit.opcode = opcode;
    if (opcode != Opcode::goto_) exit.operands = parseUses();
    if (opcode == Opcode::goto_ || line_.accept("->")) parseList([&] { exit.edges.push_back(parseEdge()); });
    normalizeProbabilities(exit);
    function_.blocks[current_].exit = std::move(exit);
    current_ = noBlock;
  }

  Function function_;
  LineScanner line_;
  std::map<std::string_view, Name> names_;
  std::map<int, FactId> sharedFacts_;
  BlockId current_ = noBlock;
};

}  // namespace

Function parseText(const Method& method, std::string_view text) {
  return FunctionParser(method).run(text);
}

}  // namespace jopt::ssa
