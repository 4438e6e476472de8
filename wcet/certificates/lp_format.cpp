#include <fmt/format.h>

#include "wcet/certificates/certificate.h"
#include "wcet/ipet/whole_program.h"

namespace jopt {
namespace {

/// Some solvers take only ASCII, and only short lines, even in a comment.
std::string lpComment(std::string text) {
  constexpr std::size_t longest = 200;
  for (char& c : text) c = c >= ' ' && c <= '~' ? c : '?';
  return "\\ " + text.substr(0, longest);
}

void appendLpRow(std::string& text, const LinearProgram::Row& row, std::size_t firstVariable) {
  constexpr std::size_t termsOnALine = 6;
  for (std::size_t i = 0; i < row.terms.size(); ++i) {
    const auto [variable, factor] = row.terms[i];
    if (i > 0 && i % termsOnALine == 0) text += "\n  ";
    text += fmt::format(" {} {} x{}", factor < 0 ? '-' : '+', std::abs(factor), firstVariable + variable);
  }
  text += fmt::format(" {} {}\n", row.relation == LinearProgram::Relation::Equal ? "=" : "<=", row.limit);
}

}  // namespace

std::string linearProgramText(std::span<const EntryBound> bounds) {
  std::string header;
  std::string objective;
  std::string rows;
  std::size_t firstVariable = 0;
  std::size_t firstRow = 0;
  for (const EntryBound& bound : bounds) {
    const Certificate& certificate = *bound.certificate;
    const LinearProgram& program = certificate.program;
    header += lpComment(fmt::format("{} cycles: {}", bound.bound, fullName(bound.method))) + '\n';
    for (std::size_t i = 0; i < program.costs.size(); ++i) {
      header += lpComment(fmt::format("x{}: {}", firstVariable + i, certificate.variableMeanings[i])) + '\n';
      objective += fmt::format("  + {} x{}\n", program.costs[i].text(), firstVariable + i);
    }
    for (std::size_t i = 0; i < program.rows.size(); ++i) {
      rows += fmt::format("{}\n r{}:", lpComment(certificate.rowMeanings[i]), firstRow + i);
      appendLpRow(rows, program.rows[i], firstVariable);
    }
    firstVariable += program.costs.size();
    firstRow += program.rows.size();
  }
  return fmt::format("{}Maximize\n cycles:\n{}Subject To\n{}End\n", header, objective, rows);
}

}  // namespace jopt
