#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "wcet/results/entry_bound.h"

namespace jopt {

/// The text of a certificate file, for bounds that were found with BoundOptions::certificate. `options` are
/// the words of the command line that it takes, beside the inputs and entries, to find them again.
std::string certificateText(std::span<const EntryBound> bounds, const std::vector<std::string>& options,
                            std::string_view version);

/// The same bounds' linear programs as one, in CPLEX LP format. Its optimum is the sum of theirs.
std::string linearProgramText(std::span<const EntryBound> bounds);

/// A certificate file, read and not yet believed.
class CertificateFile {
 public:
  struct Claim {
    std::string method;  ///< With its descriptor.
    std::uint64_t bound;
    std::shared_ptr<const Certificate> certificate;
  };

  /// Throws BadInput if it is no certificate.
  explicit CertificateFile(const std::filesystem::path& path);

  const std::vector<Claim>& claims() const { return claims_; }
  const std::vector<std::string>& options() const { return options_; }
  /// Of the jopt that wrote it.
  const std::string& version() const { return version_; }

  /// Confirms in exact arithmetic that the duals prove each claim. Throws DemandNotMet.
  void checkArithmetic() const;
  /// Confirms that each linear program is the one that was rebuilt. Throws
  /// DemandNotMet.
  void checkAgainst(std::span<const EntryBound> rebuilt) const;
  /// For a certificate of another version, whose linear programs differ: confirms that the code is the same,
  /// and that no rebuilt bound is higher. Throws DemandNotMet.
  void checkBoundsAgainst(std::span<const EntryBound> rebuilt) const;

 private:
  std::vector<Claim> claims_;
  std::vector<std::string> options_;
  std::string version_;
};

}  // namespace jopt
