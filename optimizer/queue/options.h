#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>
#include "wcet/results/entry_bound.h"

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
  std::map<MemberRef, double>
      worths;  ///< Of a cycle of these entries, in the place of one over its deadline.
  std::set<std::string> disabledKinds;
  std::vector<std::string> untouchedPatterns;  ///< Methods that keep their code.
  const Profile* profile = nullptr;
  BoundOptions boundDetail;  ///< What `before` and `after` in the result hold.
  bool verifyEachPass = false;
  bool checksItself = true;
  std::set<MemberRef> miscompiled;  ///< Methods that keep their code, since the check found them changed.
  /// Methods whose time mattered in the input, with the reason. Optimized code may no longer show that.
  std::map<MemberRef, std::string> keptFromBefore;
  std::function<void(std::string_view stage, std::size_t done, std::size_t total)> onProgress;
};

}  // namespace jopt
