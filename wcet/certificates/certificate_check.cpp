#include <fmt/format.h>

#include <algorithm>

#include "support/error.h"
#include "wcet/certificates/certificate.h"
#include "wcet/ipet/whole_program.h"

namespace jopt {
namespace {

[[noreturn]] void rejectClaim(const CertificateFile::Claim& claim, const std::string& reason) {
  throw DemandNotMet(fmt::format("the certificate of {} does not hold: {}", claim.method, reason));
}

/// By weak duality. The counts of a run are integers and so are the costs, so the floor is a bound too.
void checkDuals(const CertificateFile::Claim& claim) {
  const Certificate& certificate = *claim.certificate;
  const LinearProgram& program = certificate.program;
  for (std::size_t row = 0; row < program.rows.size(); ++row) {
    if (program.rows[row].relation == LinearProgram::Relation::AtMost && certificate.duals[row].sign() < 0) {
      rejectClaim(claim,
                  fmt::format("the dual of row {} ({}) is negative", row, certificate.rowMeanings[row]));
    }
  }
  const std::vector<Rational> uncovered = program.uncoveredCosts(certificate.duals);
  for (std::size_t variable = 0; variable < uncovered.size(); ++variable) {
    const auto name = [&] {
      return fmt::format("variable {} ({})", variable, certificate.variableMeanings[variable]);
    };
    if (program.costs[variable] != program.costs[variable].floor()) {
      rejectClaim(claim, fmt::format("the cost of {} is no integer", name()));
    }
    if (uncovered[variable].sign() > 0) {
      rejectClaim(claim, fmt::format("the duals fall short of the cost of {} by {}", name(),
                                     uncovered[variable].text()));
    }
  }
  const Rational proved = program.valueOf(certificate.duals).floor();
  if (proved > claim.bound) {
    rejectClaim(claim,
                fmt::format("it claims {} cycles, and its duals prove {}", claim.bound, proved.text()));
  }
}

void checkSameCode(const CertificateFile::Claim& claim, const Certificate& rebuilt) {
  const Certificate& given = *claim.certificate;
  for (const auto& [method, hash] : rebuilt.codeHashes) {
    const auto certified = given.codeHashes.find(method);
    if (certified == given.codeHashes.end())
      rejectClaim(claim, fmt::format("it leaves out {}, which can run", method));
    if (certified->second != hash) rejectClaim(claim, fmt::format("the code of {} has changed", method));
  }
}

void checkSameProgram(const CertificateFile::Claim& claim, const Certificate& rebuilt) {
  const Certificate& given = *claim.certificate;
  const LinearProgram& program = rebuilt.program;
  if (program.costs.size() != given.program.costs.size() ||
      program.rows.size() != given.program.rows.size()) {
    rejectClaim(claim, fmt::format("it has {} variables and {} rows, and the classes give {} and {}",
                                   given.program.costs.size(), given.program.rows.size(),
                                   program.costs.size(), program.rows.size()));
  }
  const auto [cost, givenCost] = std::ranges::mismatch(program.costs, given.program.costs);
  if (cost != program.costs.end()) {
    const auto variable = cost - program.costs.begin();
    rejectClaim(claim, fmt::format("its variable {} ({}) costs {}, and the classes give {}", variable,
                                   rebuilt.variableMeanings[variable], givenCost->text(), cost->text()));
  }
  const auto row = std::ranges::mismatch(program.rows, given.program.rows).in1;
  if (row != program.rows.end()) {
    const auto index = row - program.rows.begin();
    rejectClaim(claim, fmt::format("its row {} ({}) is not the one that the classes give", index,
                                   rebuilt.rowMeanings[index]));
  }
}

/// It has the code that was certified.
const EntryBound& boundFor(const CertificateFile::Claim& claim, std::span<const EntryBound> rebuilt) {
  const auto bound =
      std::ranges::find(rebuilt, claim.method, [](const EntryBound& b) { return fullName(b.method); });
  if (bound == rebuilt.end()) rejectClaim(claim, "the classes have no such entry");
  checkSameCode(claim, *bound->certificate);
  return *bound;
}

}  // namespace

void CertificateFile::checkArithmetic() const {
  for (const Claim& claim : claims_) checkDuals(claim);
}

void CertificateFile::checkAgainst(std::span<const EntryBound> rebuilt) const {
  for (const Claim& claim : claims_) checkSameProgram(claim, *boundFor(claim, rebuilt).certificate);
}

void CertificateFile::checkBoundsAgainst(std::span<const EntryBound> rebuilt) const {
  for (const Claim& claim : claims_) {
    const std::uint64_t bound = boundFor(claim, rebuilt).bound;
    if (bound <= claim.bound) continue;
    rejectClaim(claim,
                fmt::format("jopt {} found {} cycles, and this version finds {}; write a new certificate",
                            version_, claim.bound, bound));
  }
}

}  // namespace jopt
