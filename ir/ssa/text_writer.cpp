#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "classfile/model/listing.h"
#include "ir/ssa/control_flow.h"
#include "ir/ssa/text.h"

namespace jopt::ssa {
namespace {

std::string enclosedText(char open, std::string_view text, char close) {
  std::string result(1, open);
  for (const char c : text) {
    if (c == close || c == '\\' || c == '\n') result += '\\';
    result += c == '\n' ? 'n' : c;
  }
  return result + close;
}

std::string bracedText(std::string_view text) {
  return enclosedText('{', text, '}');
}

struct SymbolicWriter {
  std::string operator()(std::monostate) const { return ""; }
  std::string operator()(const Shared<SwitchCases>&) const { return ""; }
  std::string operator()(const Constant& constant) const { return std::visit(*this, constant); }
  std::string operator()(Symbol name) const { return bracedText(name.view()); }
  std::string operator()(const MemberRef& member) const {
    return (member.ownerIsInterface ? "interface " : "") +
           bracedText(
               fmt::format("{}.{}:{}", member.owner.view(), member.name.view(), member.descriptor.view()));
  }
  std::string operator()(NullConstant) const { return "null"; }
  std::string operator()(std::int32_t value) const { return fmt::format("{}", value); }
  std::string operator()(std::int64_t value) const { return fmt::format("{}L", value); }
  std::string operator()(FloatConstant value) const {
    return fmt::format("{}F", std::bit_cast<float>(value.bits));
  }
  std::string operator()(DoubleConstant value) const {
    return fmt::format("{}D", std::bit_cast<double>(value.bits));
  }
  std::string operator()(StringConstant value) const { return enclosedText('"', value.text.view(), '"'); }
  std::string operator()(ClassConstant value) const { return "class " + (*this)(value.name); }
  std::string operator()(MethodTypeConstant value) const { return "type " + (*this)(value.descriptor); }
  std::string operator()(const MethodHandleConstant& handle) const {
    return fmt::format("handle {} {}", static_cast<int>(handle.kind), (*this)(handle.member));
  }
  std::string operator()(const Shared<DynamicRef>& site) const {
    std::vector<std::string> arguments{(*this)(site->bootstrap)};
    for (const Constant& argument : site->arguments) arguments.push_back((*this)(argument));
    return fmt::format("dynamic {} {} ({})", (*this)(site->name), (*this)(site->descriptor),
                       fmt::join(arguments, ", "));
  }
};

class FunctionWriter {
 public:
  explicit FunctionWriter(const Function& function)
      : function_(function),
        order_(reversePostorder(graphOf(function))),
        blockNames_(function.blocks.size(), "b?"),
        valueNames_(function.nodes.size()),
        marks_(function.facts.bounds.size()) {
    unsigned values = 0;
    const auto name = [&](const std::vector<Value>& defined) {
      for (const Value value : defined) {
        if (function[value].type != Type::Void) valueNames_[value] = fmt::format("v{}", values++);
      }
    };
    name(function.parameters);
    for (std::size_t i = 0; i < order_.size(); ++i) {
      blockNames_[order_[i]] = fmt::format("b{}", i);
      name(function.blocks[order_[i]].phis);
      name(function.blocks[order_[i]].body);
      forEachMark(function, order_[i], [&](FactId fact) { ++marks_[fact]; });
    }
  }

  std::string run() const {
    std::string text;
    for (const BlockId block : order_) {
      text += heading(block) + "\n";
      for (const Value value : function_.blocks[block].body) text += "  " + statement(value) + "\n";
      text += "  " + ending(function_.blocks[block].exit) + "\n";
    }
    return text;
  }

 private:
  /// `items` between `before` and `after`, or nothing if there are none.
  static std::string list(std::string_view before, const std::vector<std::string>& items,
                          std::string_view after = "") {
    return items.empty() ? "" : fmt::format("{}{}{}", before, fmt::join(items, ", "), after);
  }

  std::vector<std::string> uses(const Values& values) const {
    std::vector<std::string> names;
    for (const Value value : values) {
      if (value < valueNames_.size() && function_.isConstant(value)) {
        names.push_back(SymbolicWriter()(function_[value].constant()));
      } else {
        const bool isPlaced = value < valueNames_.size() && !valueNames_[value].empty();
        names.push_back(isPlaced ? valueNames_[value] : fmt::format("unplaced{}", value));
      }
    }
    return names;
  }

  std::string definition(Value value) const {
    return fmt::format("{}:{}", valueNames_[value], typeNames[static_cast<int>(function_[value].type)]);
  }

  std::string textOfFact(FactId id) const {
    const Fact& fact = function_.facts.bounds[id];
    std::string text = textOf(fact.limit) + " per ";
    text += fact.scope == noBlock ? "call" : (fact.perIteration ? "round of " : "") + blockNames_[fact.scope];
    return marks_[id] > 1 ? text + fmt::format(" #{}", id) : text;
  }

  std::string heading(BlockId id) const {
    const Block& block = function_.blocks[id];
    std::vector<std::string> parameters;
    for (const Value value : id == entryBlock ? function_.parameters : block.phis)
      parameters.push_back(definition(value));
    std::vector<std::string> notes;
    notes.reserve(block.backEdgeMarks.size());
    for (const FactId fact : block.backEdgeMarks) notes.push_back("bound " + textOfFact(fact));
    for (const WaitingTime& time : block.waitingTimes) notes.push_back("wait " + time.text());
    if (block.expectedBackEdges) notes.push_back(fmt::format("expect {}", *block.expectedBackEdges));
    if (block.isDelayLoop) notes.emplace_back("delay");
    return blockNames_[id] + list("(", parameters, ")") + ":" + list(" ", notes);
  }

  std::string statement(Value value) const {
    const Node& node = function_[value];
    if (node.kind == NodeKind::Mark) return "count " + textOfFact(node.immediate);
    std::string text = node.type == Type::Void ? "" : definition(value) + " = ";
    text += node.kind == NodeKind::Caught ? "caught" : nameOf(node.opcode);
    if (const auto named = std::visit(SymbolicWriter(), node.symbolic); !named.empty()) text += " " + named;
    if (node.is(Opcode::newarray) || node.is(Opcode::multianewarray))
      text += fmt::format(" #{}", node.immediate);
    return text + list(" ", uses(node.operands));
  }

  std::string ending(const Exit& exit) const {
    Exit even = exit;
    setEvenProbabilities(even);
    const bool isEven =
        std::ranges::equal(exit.edges, even.edges, {}, &Edge::probability, &Edge::probability);
    std::vector<std::string> edges;
    for (const Edge& edge : exit.edges) {
      std::string text;
      if (exit.opcode == Opcode::lookupswitch && !edges.empty()) text = fmt::format("case {} ", edge.key);
      if (edge.exceptional)
        text = edge.catchType.empty() ? "catch " : "catch " + bracedText(edge.catchType.view()) + " ";
      text += blockNames_[edge.target] + list("(", uses(edge.arguments), ")");
      if (!isEven) text += fmt::format(" @{:.4g}", static_cast<double>(edge.probability) / certain);
      edges.push_back(text);
    }
    return std::string(nameOf(exit.opcode)) + list(" ", uses(exit.operands)) +
           list(exit.operands.empty() ? " " : " -> ", edges);
  }

  const Function& function_;
  std::vector<BlockId> order_;
  std::vector<std::string> blockNames_;
  std::vector<std::string> valueNames_;
  std::vector<unsigned> marks_;  ///< By fact.
};

}  // namespace

std::string toText(const Function& function) {
  return FunctionWriter(function).run();
}

}  // namespace jopt::ssa
