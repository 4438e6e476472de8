#include "wcet/facts/loop_matching.h"

#include <map>

namespace jopt {
namespace {

struct LoopsOnLine {
  std::vector<LoopId> loops;
  std::vector<const JavaSource::LoopStatement*> statements;
};

/// A loop's first instruction may stand below its head, as with `do`, but not past the end of a block.
bool leadsToLine(const JavaSource& source, const JavaSource::LoopStatement& statement, std::uint32_t line) {
  for (std::uint32_t between = statement.headEnd; between < line; ++between) {
    const std::string_view code = source.code(between);
    if (code.ends_with('}') || code.ends_with(");")) return false;
  }
  return true;
}

}  // namespace

std::vector<MatchedLoop> matchLoops(const FactAttacher& method, const JavaSource& source) {
  const LoopTree& tree = method.loops();
  const auto lineOf = [&](LoopId loop) { return method.lineOf(method.headerOf(loop)); };
  std::map<std::uint32_t, LoopsOnLine> lines;
  for (LoopId loop = 0; loop < tree.loops().size(); ++loop) lines[lineOf(loop)].loops.push_back(loop);
  lines.erase(0);
  for (const JavaSource::LoopStatement& statement : source.loops()) {
    const auto next = lines.lower_bound(statement.line);
    if (next != lines.end() && leadsToLine(source, statement, next->first)) {
      next->second.statements.push_back(&statement);
    }
  }

  std::vector<MatchedLoop> matched;
  for (const auto& [line, here] : lines) {
    for (const LoopId loop : here.loops) {
      if (here.statements.empty() || here.statements.size() > here.loops.size()) {
        matched.push_back({loop, here.statements});
        continue;
      }
      std::size_t rank = 0;
      for (LoopId outer = tree[loop].parent; outer != noLoop && lineOf(outer) == line;
           outer = tree[outer].parent) {
        ++rank;
      }
      matched.push_back({loop, {here.statements[std::min(rank, here.statements.size() - 1)]}});
    }
  }
  return matched;
}

bool isHeadOf(const JavaSource::LoopStatement& statement, std::uint32_t line) {
  return (statement.line <= line && line <= statement.headEnd) || line == statement.closing;
}

}  // namespace jopt
