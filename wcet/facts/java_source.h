#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "wcet/facts/loop_statements.h"

namespace jopt {

/// As much of a Java file's structure as it takes to place its annotations. Lines count from 1.
class JavaSource {
 public:
  struct Annotation {
    std::uint32_t line;
    std::string text;  ///< What follows `@WCA`, to the end of its line or comment.
  };

  struct LoopStatement {
    std::uint32_t line;     ///< Of `for`, `while` or `do`.
    std::uint32_t headEnd;  ///< Of the parenthesis that closes its head.
    std::uint32_t closing;  ///< Of the `while` that ends a `do`, or 0.
    std::uint32_t lastLine;
    LoopExtent extent;
  };

  struct Import {
    std::string name;  ///< With a final `.*` if it has one.
    bool isStatic;
  };

  /// Each line of `text` ends in '\n'.
  explicit JavaSource(std::string_view text);

  const std::vector<Annotation>& annotations() const { return annotations_; }
  const std::vector<LoopStatement>& loops() const { return loops_; }
  const std::vector<Import>& imports() const { return imports_; }

  std::uint32_t lineCount() const { return static_cast<std::uint32_t>(lineStarts_.size() - 1); }
  /// The line without its comments, its literals' contents and the space around it.
  std::string_view code(std::uint32_t line) const;
  std::uint32_t lineAt(std::size_t position) const;
  /// Where the first or the last statement of the line stands.
  std::size_t positionOn(std::uint32_t line, bool ofLast) const;

  /// Whether the name is that of a local variable or a parameter somewhere on the line.
  bool isLocalOn(std::string_view name, std::uint32_t line) const;
  /// The parameters of the last declaration of `method` that starts no later than `line`.
  std::vector<std::string> parameterNames(std::string_view method, std::uint32_t line) const;

 private:
  void blankCommentsAndLiterals();
  void noteAnnotations(std::size_t commentBegin, std::size_t commentEnd);
  void findImports();
  std::size_t closingParenthesis(std::size_t from) const;

  std::string code_;
  std::vector<std::size_t> lineStarts_;
  std::vector<Annotation> annotations_;
  std::vector<LoopStatement> loops_;
  std::vector<Import> imports_;
};

constexpr std::string_view annotationMarker = "@WCA";

}  // namespace jopt
