#pragma once

#include <random>

#include "witness/genes.h"

namespace jopt {

/// Changes inputs at random, and mostly near their ends, where the call is that made them worth keeping.
class Mutator {
 public:
  /// `constants` are those that the code compares with.
  Mutator(const Domains& domains, std::span<const Method* const> entries, std::vector<std::int64_t> constants,
          std::uint64_t seed)
      : domains_(domains), entries_(entries), constants_(std::move(constants)), random_(seed) {}

  std::size_t below(std::size_t limit) { return random_() % limit; }
  std::int64_t draw(const Domain& domain);
  /// With arguments that are drawn.
  CallInputs newCall();
  /// `other` may lend it calls and readings. `fixed` is, by readings, how many belong to the set-up.
  void mutate(Inputs& inputs, const Inputs& other, std::span<const std::size_t> fixed);

 private:
  std::size_t nearEnd(std::size_t count);
  void changeCalls(Inputs& inputs, const Inputs& other);
  void changeArgument(CallInputs& call);
  void changeList(std::span<std::int64_t> values, const Domain& domain);
  std::int64_t changed(std::int64_t value, const Domain& domain);

  const Domains& domains_;
  std::span<const Method* const> entries_;
  std::vector<std::int64_t> constants_;
  std::mt19937_64 random_;
};

}  // namespace jopt
