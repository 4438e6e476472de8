#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "prepare/legalize/instructions.h"

namespace jopt {

/// Writes instructions for a CodeRewriter, with jumps to named labels.
class Snippet {
 public:
  Snippet& add(const CodeRewriter::Sequence& instructions) {
    append(instructions_, instructions);
    return *this;
  }

  /// The label may come later.
  Snippet& jump(Opcode opcode, std::string label) {
    jumps_.emplace_back(instructions_.size(), std::move(label));
    return add({{opcode}});
  }

  /// A label at the very end leads to what follows the snippet.
  Snippet& label(std::string name) {
    labels_[std::move(name)] = instructions_.size();
    return *this;
  }

  CodeRewriter::Sequence finish() const {
    CodeRewriter::Sequence result = instructions_;
    for (const auto& [position, name] : jumps_)
      result[position].target = CodeRewriter::within(labels_.at(name));
    return result;
  }

 private:
  CodeRewriter::Sequence instructions_;
  std::map<std::string, unsigned> labels_;
  std::vector<std::pair<unsigned, std::string>> jumps_;
};

}  // namespace jopt
