#include "wcet/facts/loop_matching.h"

#include <algorithm>
#include <map>

#include "support/error.h"

namespace jopt {
namespace {

using LoopStatements = std::vector<const JavaSource::LoopStatement*>;

struct LoopsOnLine {
  std::vector<LoopId> loops;
  LoopStatements statements;
};

/// A loop's first instruction may stand below its head, as with `do`, but no other code may come between.
bool leadsToLine(const FactAttacher& method, const JavaSource::LoopStatement& statement, std::uint32_t line) {
  for (std::uint32_t between = statement.headEnd + 1; between < line; ++between) {
    if (!method.instructionsOn(between).empty()) return false;
  }
  return true;
}

/// The loops around a lambda or a local class are those of another method.
void keepThoseOfTheMethod(LoopStatements& statements, const JavaSource& source, std::uint32_t line) {
  if (statements.empty() || source.lineAt(statements.back()->extent.body) >= line) return;
  const std::size_t body = statements.back()->extent.body;
  std::erase_if(statements, [&](const auto* statement) { return statement->extent.begin < body; });
}

/// The statements by their depth among each other.
std::vector<LoopStatements> byDepth(const LoopStatements& statements) {
  std::vector<LoopStatements> levels;
  LoopStatements around;
  for (const JavaSource::LoopStatement* statement : statements) {
    while (!around.empty() && !around.back()->extent.encloses(statement->extent.begin)) around.pop_back();
    if (levels.size() == around.size()) levels.emplace_back();
    levels[around.size()].push_back(statement);
    around.push_back(statement);
  }
  return levels;
}

/// A loop has one statement if it lies in a nest on its line that is as deep as that of the statements.
LoopStatements statementsOf(LoopId loop, const LoopsOnLine& here, const LoopTree& tree) {
  const auto depthOnLine = [&](LoopId inner) -> std::size_t {
    return std::ranges::count_if(here.loops,
                                 [&](LoopId outer) { return tree.contains(outer, tree[inner].header); });
  };
  const std::vector<LoopStatements> levels = byDepth(here.statements);
  const auto completesNest = [&](LoopId inner) {
    return tree.contains(loop, tree[inner].header) && depthOnLine(inner) >= levels.size();
  };
  if (levels.empty() || std::ranges::none_of(here.loops, completesNest)) return here.statements;
  const LoopStatements& level = levels[std::min(depthOnLine(loop), levels.size()) - 1];
  if (level.size() == 1 || level.front()->line != level.back()->line) return level;

  // Loops side by side come in the order of their statements, unless javac has dropped or copied one.
  std::vector<Vertex> headers;
  for (const LoopId other : here.loops) {
    if (depthOnLine(other) == depthOnLine(loop)) headers.push_back(tree[other].header);
  }
  if (headers.size() != level.size()) return level;
  return {level[std::ranges::count_if(headers, [&](Vertex header) { return header < tree[loop].header; })]};
}

}  // namespace

std::vector<MatchedLoop> matchLoops(const FactAttacher& method, const JavaSource& source) {
  const LoopTree& tree = method.loops();
  std::vector<MatchedLoop> matched;
  std::map<std::uint32_t, LoopsOnLine> lines;
  for (LoopId loop = 0; loop < tree.loops().size(); ++loop) {
    matched.push_back({loop, {}});
    lines[method.lineOf(method.headerOf(loop))].loops.push_back(loop);
  }
  lines.erase(0);
  for (const JavaSource::LoopStatement& statement : source.loops()) {
    const auto next = lines.lower_bound(statement.line);
    if (next != lines.end() && next->first <= statement.lastLine &&
        leadsToLine(method, statement, next->first)) {
      next->second.statements.push_back(&statement);
    }
  }
  for (auto& [line, here] : lines) {
    keepThoseOfTheMethod(here.statements, source, line);
    for (const LoopId loop : here.loops) matched[loop].statements = statementsOf(loop, here, tree);
  }
  return matched;
}

unsigned outerInBytecode(unsigned outer, std::size_t position, const JavaSource& source, LoopId innermost,
                         const LoopTree& tree, std::span<const MatchedLoop> loops) {
  LoopStatements around;
  for (const JavaSource::LoopStatement& statement : source.loops()) {
    if (statement.extent.encloses(position)) around.push_back(&statement);
  }
  if (around.size() < outer) throw BadInput("fewer loops enclose it than 'outer' counts");
  const LoopExtent& scope = around[around.size() - outer]->extent;
  const auto isWithinScope = [&](const JavaSource::LoopStatement* statement) {
    return statement->extent.begin == scope.begin || scope.encloses(statement->extent.begin);
  };
  unsigned levels = 0;
  for (LoopId loop = innermost; loop != noLoop; loop = tree[loop].parent, ++levels) {
    if (loops[loop].statements.empty() || !std::ranges::all_of(loops[loop].statements, isWithinScope)) break;
  }
  return levels;
}

bool isHeadOf(const JavaSource::LoopStatement& statement, std::uint32_t line) {
  return (statement.line <= line && line <= statement.headEnd) || line == statement.closing;
}

}  // namespace jopt
