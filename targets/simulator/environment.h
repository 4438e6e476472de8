#pragma once

#include <functional>
#include <span>

#include "targets/linker/image.h"
#include "targets/simulator/observer.h"

namespace jopt {

/// The content of the method cache.
struct CacheState {
  /// Loaded in this order into an empty cache, from `firstBlock` on, so that a later one may evict an
  /// earlier one. Null stands for the simulator's own calling method, which is 5 words long.
  std::vector<const Method*> methods{nullptr};
  unsigned firstBlock = 0;
};

struct Argument {
  enum class Kind : std::uint8_t { Kept, Number, Array };

  Kind kind = Kind::Kept;            ///< One that is kept is the caller's, or zero.
  std::vector<std::int64_t> values;  ///< The bits of the number, or of each element.
};

struct CallInputs {
  const Method* method = nullptr;
  std::vector<Argument> arguments;  ///< Without the receiver.
  std::optional<CacheState> cache;
};

struct TimedInterrupt {
  unsigned number = 0;
  std::uint64_t time = 0;
  std::uint64_t period = 0;  ///< Zero if it comes once.
};

/// The world around a simulated program. Times are cycles since the start of `main`, or of the first direct
/// call.
class Environment {
 public:
  /// The bits of an address that the hardware sees.
  static constexpr Address addressMask = (1 << 23) - 1;

  static constexpr bool isOfDevice(Address address) { return (address >> 21 & 3) == 3; }

  virtual ~Environment() = default;

  /// For any address beyond main memory. Empty leaves it to the simulator.
  virtual std::optional<Word> readAddress(Address /*address*/, std::uint64_t /*time*/) {
    return std::nullopt;
  }
  virtual void wrote(Address /*address*/, Word /*value*/) {}
  virtual bool supplies(const Field& /*field*/) const { return false; }
  virtual std::int64_t readField(const Field& /*field*/, std::int64_t stored, std::uint64_t /*time*/) {
    return stored;
  }
  virtual std::vector<TimedInterrupt> interrupts() const { return {}; }

  /// Whether it has a say in the calls of the method, unless they are within another such call.
  virtual bool feeds(const Method& /*method*/) const { return false; }
  /// Whether the simulator makes those calls, in the place of `main`.
  virtual bool callsDirectly() const { return false; }
  /// Null once there is none left.
  virtual const Method* nextDirectCall() const { return nullptr; }
  /// `given` are the words that the caller passes. Null leaves the call as it is.
  virtual const CallInputs* beginCall(const Method& /*method*/, std::span<const Word> /*given*/) {
    return nullptr;
  }
  /// Says whether the run goes on.
  virtual bool endCall() { return true; }

  /// A run from some point on, for at most so many cycles. It returns the work that it took.
  using Trial = std::function<std::uint64_t(std::uint64_t cycles)>;
  /// Whether `explore` is to take over before the first such call. The run ends with it.
  virtual bool explores() const { return false; }
  virtual void explore(const Trial& /*trial*/) {}
};

/// Whether the address is that of a device which the simulator has no model of.
bool isInputAddress(Address address);

}  // namespace jopt
