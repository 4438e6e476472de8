#pragma once

#include <source_location>
#include <stdexcept>
#include <string>
#include <string_view>

namespace jopt {

enum class ExitStatus { Done = 0, DemandNotMet = 1, BadInput = 2, NoBound = 3, InternalFault = 70 };

/// A failure whose message is written for the user.
class Error : public std::runtime_error {
 public:
  Error(ExitStatus status, const std::string& message) : std::runtime_error(message), status_(status) {}
  ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

template <ExitStatus Status>
struct ErrorWithStatus : Error {
  explicit ErrorWithStatus(const std::string& message) : Error(Status, message) {}
};

using DemandNotMet = ErrorWithStatus<ExitStatus::DemandNotMet>;
using BadInput = ErrorWithStatus<ExitStatus::BadInput>;
using NoBound = ErrorWithStatus<ExitStatus::NoBound>;
using InternalFault = ErrorWithStatus<ExitStatus::InternalFault>;

[[noreturn]] void internalFault(std::string_view what,
                                std::source_location where = std::source_location::current());

/// An assertion that stays on in release builds. It guards jopt's own invariants, never the input.
inline void ensure(bool holds, std::string_view invariant,
                   std::source_location where = std::source_location::current()) {
  if (!holds) internalFault(invariant, where);
}

}  // namespace jopt
