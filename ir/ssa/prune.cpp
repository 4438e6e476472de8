#include "ir/ssa/prune.h"

#include <numeric>

namespace jopt::ssa {
namespace {

class PhiPruner {
 public:
  explicit PhiPruner(Function& function)
      : function_(function),
        inputs_(function.nodes.size()),
        replacements_(function.nodes.size()),
        kept_(function.nodes.size()) {
    std::iota(replacements_.begin(), replacements_.end(), 0);
    for (const Block& block : function.blocks) {
      for (const Edge& edge : block.exit.edges) {
        const auto& phis = function.blocks[edge.target].phis;
        for (std::size_t i = 0; i < phis.size(); ++i) inputs_[phis[i]].push_back(edge.arguments[i]);
      }
    }
  }

  void run() {
    while (replaceTrivialPhis()) {
    }
    markUsed();
    dropUnusedPhis();
    renumber();
  }

 private:
  Value resolve(Value value) const {
    while (replacements_[value] != value) value = replacements_[value];
    return value;
  }

  /// The one value other than itself that the phi merges, or else the phi.
  Value soleInput(Value phi) const {
    Value sole = phi;
    for (const Value input : inputs_[phi]) {
      const Value value = resolve(input);
      if (value == phi || value == sole) continue;
      if (sole != phi) return phi;
      sole = value;
    }
    return sole;
  }

  bool replaceTrivialPhis() {
    bool changed = false;
    for (const Block& block : function_.blocks) {
      for (const Value phi : block.phis) {
        if (replacements_[phi] != phi) continue;
        replacements_[phi] = soleInput(phi);
        changed |= replacements_[phi] != phi;
      }
    }
    return changed;
  }

  void markUsed() {
    std::vector<Value> pending;
    for (Value value = 0; value < function_.nodes.size(); ++value) {
      const Node& node = function_[value];
      kept_[value] = node.kind != NodeKind::Phi;
      pending.insert(pending.end(), node.operands.begin(), node.operands.end());
    }
    for (const Block& block : function_.blocks) {
      pending.insert(pending.end(), block.exit.operands.begin(), block.exit.operands.end());
    }
    while (!pending.empty()) {
      const Value value = resolve(pending.back());
      pending.pop_back();
      if (kept_[value]) continue;
      kept_[value] = true;
      pending.insert(pending.end(), inputs_[value].begin(), inputs_[value].end());
    }
  }

  void dropUnusedPhis() {
    for (Block& block : function_.blocks) {
      for (Edge& edge : block.exit.edges) {
        const auto& phis = function_.blocks[edge.target].phis;
        std::size_t count = 0;
        for (std::size_t i = 0; i < phis.size(); ++i) {
          if (kept_[phis[i]]) edge.arguments[count++] = edge.arguments[i];
        }
        edge.arguments.resize(count);
      }
    }
    for (Block& block : function_.blocks) std::erase_if(block.phis, [&](Value phi) { return !kept_[phi]; });
  }

  void renumber() {
    std::vector<Value> numbers(function_.nodes.size(), noValue);
    Value count = 0;
    for (Value value = 0; value < numbers.size(); ++value) {
      if (!kept_[value]) continue;
      if (count != value) function_[count] = std::move(function_[value]);
      numbers[value] = count++;
    }
    function_.nodes.resize(count);
    const auto rename = [&](Value& value) { value = numbers[resolve(value)]; };
    for (Value& parameter : function_.parameters) rename(parameter);
    for (auto& entry : function_.constantIndex) rename(entry.second);
    for (BlockId block = 0; block < function_.blocks.size(); ++block) {
      for (Value& phi : function_.blocks[block].phis) rename(phi);
      for (Value& value : function_.blocks[block].body) rename(value);
      forEachUse(function_, block, rename);
    }
  }

  Function& function_;
  std::vector<Values> inputs_;
  std::vector<Value> replacements_;
  std::vector<bool> kept_;
};

}  // namespace

void prunePhis(Function& function) {
  PhiPruner(function).run();
}

}  // namespace jopt::ssa
