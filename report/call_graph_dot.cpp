#include "report/call_graph_dot.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "report/numbers.h"

namespace jopt {
namespace {

/// Of a node or an edge, with all that is called below it.
struct CallCost {
  std::uint64_t calls = 0;
  std::uint64_t cycles = 0;
  std::uint64_t words = 0;
  std::uint64_t selfCycles = 0;
  unsigned activations = 0;  ///< While merging: only the outermost adds its totals.

  void enter(const PathNode& call) {
    calls += call.calls;
    selfCycles += call.self.sum();
    if (activations++ > 0) return;
    cycles += call.total.sum();
    words += call.totalAllocatedWords;
  }
  void leave() { --activations; }

  std::uint64_t in(GraphStyle::Measure measure) const {
    if (measure == GraphStyle::Measure::Calls) return calls;
    return measure == GraphStyle::Measure::Cycles ? cycles : words;
  }
};

struct CallEdge {
  MemberRef caller;
  MemberRef callee;
  InstructionIndex site;
  std::string place;

  auto operator<=>(const CallEdge&) const = default;
};

/// Inside quotes. Graphviz also expands entities there.
std::string escapedForDot(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c;
    if (c == '&') escaped += "amp;";
  }
  return escaped;
}

std::string dotIdOf(const MemberRef& method) {
  return fmt::format("\"{}\"", escapedForDot(fullName(method)));
}

std::string costLabel(const CallCost& cost, std::string_view afterCycles) {
  std::string label =
      fmt::format("{}\\n{}{}", counted(cost.calls, "call"), counted(cost.cycles, "cycle"), afterCycles);
  if (cost.words != 0) label += fmt::format("\\n{} allocated", counted(cost.words, "word"));
  return label;
}

class MergedCalls {
 public:
  MergedCalls(const std::vector<CallTree>& trees, const GraphStyle& style) : trees_(trees), style_(style) {
    for (const CallTree& tree : trees) merge(tree.root);
    for (const auto& [method, cost] : nodes_) greatest_ = std::max(greatest_, cost.in(style.measure));
    prune();
  }

  std::string dot(const Setting& setting) const {
    std::string text = R"(digraph calls {
  node [shape=box, style="filled,rounded", fontname="Helvetica", fontsize=11];
  edge [fontname="Helvetica", fontsize=9];
)";
    for (const auto& [method, cost] : nodes_) {
      text += fmt::format("  {} [label=\"{}\\n{}\", fillcolor=\"0.05 {:.3f} 1\"];\n", dotIdOf(method),
                          escapedForDot(setting.nameOf(method)),
                          costLabel(cost, fmt::format(" ({} self)", withSeparators(cost.selfCycles))),
                          0.7 * heatOf(cost));
    }
    for (const auto& [edge, cost] : edges_) {
      const double heat = heatOf(cost);
      text += fmt::format("  {} -> {} [label=\"{}{}\", color=\"0.02 {:.3f} 0.7\", penwidth={:.1f}];\n",
                          dotIdOf(edge.caller), dotIdOf(edge.callee),
                          edge.place.empty() ? "" : escapedForDot(edge.place) + "\\n", costLabel(cost, ""),
                          heat, 1 + 3 * heat);
    }
    for (std::size_t i = 0; i < trees_.size(); ++i) {
      if (trees_[i].slack == 0) continue;
      text += fmt::format(
          "  slack{0} [label=\"analysis slack\\n{1}\", style=dashed];\n  {2} -> slack{0} [style=dashed];\n",
          i, counted(trees_[i].slack, "cycle"), dotIdOf(trees_[i].root.method));
    }
    return text + "}\n";
  }

 private:
  void merge(const PathNode& caller) {
    CallCost& node = nodes_[caller.method];
    node.enter(caller);
    for (const PathNode& call : caller.children) {
      CallEdge key{caller.method, call.method, noInstruction};
      if (style_.edgeForEachSite) {
        key.site = call.site;
        if (call.origin.known()) key.place = call.origin.place();
      }
      CallCost& edge = edges_[key];
      edge.enter(call);
      merge(call);
      edge.leave();
    }
    node.leave();
  }

  /// Removing cheap leaves until none is left keeps just the nodes that lead to a costly one.
  void prune() {
    const std::uint64_t threshold = std::max<__uint128_t>(
        style_.threshold, __uint128_t{greatest_} * style_.thresholdHundredthsOfPercent / 10000);
    std::set<MemberRef> kept;
    for (const CallTree& tree : trees_) kept.insert(tree.root.method);
    for (const auto& [method, cost] : nodes_) {
      if (cost.in(style_.measure) > threshold) kept.insert(method);
    }
    for (bool grew = true; grew;) {
      grew = false;
      for (const auto& [edge, cost] : edges_)
        grew |= kept.contains(edge.callee) && kept.insert(edge.caller).second;
    }
    std::erase_if(nodes_, [&](const auto& node) { return !kept.contains(node.first); });
    std::erase_if(edges_, [&](const auto& edge) { return !kept.contains(edge.first.callee); });
  }

  /// The square root spreads out the many small costs.
  double heatOf(const CallCost& cost) const {
    return std::sqrt(double(cost.in(style_.measure)) / double(greatest_));
  }

  const std::vector<CallTree>& trees_;
  GraphStyle style_;
  std::map<MemberRef, CallCost> nodes_;
  std::map<CallEdge, CallCost> edges_;
  std::uint64_t greatest_ = 1;
};

}  // namespace

std::string callGraphDot(const Setting& setting, const std::vector<CallTree>& trees,
                         const GraphStyle& style) {
  return MergedCalls(trees, style).dot(setting);
}

}  // namespace jopt
