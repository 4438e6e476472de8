#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/diagnostics.h"
#include "wcet/wcet.h"

namespace jopt {

class Profile;

enum class Objective { Worst, Average };

/// Bytes, or hundredths of a percent of the size before.
struct SizeLimit {
  std::uint64_t amount = 11000;
  bool relative = true;
};

struct OptimizerOptions {
  Objective objective = Objective::Worst;
  SizeLimit maxCodeSize;
  std::optional<std::uint64_t> maxImageBytes;
  /// The most words of the stack that callers, callees and interrupts take which cannot be seen.
  std::optional<std::uint64_t> stackReserve;
  std::map<MemberRef, std::uint64_t> deadlines;  ///< In cycles. Once all are met, no more bytes are spent.
  std::set<std::string> disabledKinds;
  std::vector<std::string> untouchedPatterns;  ///< Methods that keep their code.
  const Profile* profile = nullptr;
  BoundOptions boundDetail;  ///< What `before` and `after` in the result hold.
  bool verifyEachPass = false;
  std::function<void(std::string_view stage, std::size_t done, std::size_t total)> onProgress;
};

/// A candidate that was taken or turned down.
struct Decision {
  std::string kind;
  MemberRef method;
  Origin origin;
  std::string subject;  ///< What it would change, such as the callee.
  bool applied = false;
  std::string reason;
  std::int64_t gain = 0;  ///< In cycles, as the queue estimated it.
  std::int64_t size = 0;  ///< In bytes.
};

/// The bounds that were confirmed at one code size.
struct CurvePoint {
  std::uint64_t codeSize;
  std::vector<std::uint64_t> bounds;
};

struct OptimizerResult {
  std::vector<EntryBound> before;
  std::vector<EntryBound> after;
  std::uint64_t sizeBefore = 0;
  std::uint64_t sizeAfter = 0;
  std::uint64_t sizeLimit = 0;
  std::optional<std::uint64_t> imageWords;
  std::size_t methods = 0;
  std::size_t methodsNotRepresented = 0;
  std::vector<Decision> decisions;
  std::vector<CurvePoint> curve;
};

/// The names that `disabledKinds` takes.
std::vector<std::string> optimizationKinds();

/// Rewrites a program that has been prepared for the target. Throws DemandNotMet, naming the smallest size
/// that it can reach, if a size limit is below that. A deadline that is out of reach leaves the best bound in
/// the result.
OptimizerResult optimize(Program& program, const Target& target, const Usage& usage,
                         const OptimizerOptions& options, Diagnostics& diagnostics);

}  // namespace jopt
