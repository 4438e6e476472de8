#pragma once

#include "analysis/values/program/program_values.h"
#include "targets/simulator/inputs.h"

namespace jopt {

/// One number of some Inputs: an element of an argument of a call, or a reading.
struct Gene {
  static constexpr std::uint32_t ofReadings = UINT32_MAX;

  std::uint32_t call = ofReadings;
  std::uint32_t list = 0;  ///< The argument, or the readings.
  std::uint32_t position = 0;

  std::vector<std::int64_t>& listIn(Inputs& inputs) const {
    return call == ofReadings ? inputs.readings[list].values : inputs.calls[call].arguments[list].values;
  }
};

/// What a number can be. That of a float is its bits.
struct Domain {
  char letter = 'I';
  Range range;

  bool isWide() const { return letter == 'J' || letter == 'D'; }
  bool isReal() const { return letter == 'F' || letter == 'D'; }
  /// The value if it is in the range, and else one that is. A NaN becomes the one that text can spell.
  std::int64_t fitted(std::int64_t value) const;
};

/// The types and the stated ranges of a program's inputs.
class Domains {
 public:
  explicit Domains(const Program& program) : program_(program) {}

  /// Of the elements, if the parameter is an array. Parameters count without the receiver.
  Domain ofParameter(const Method& method, std::size_t parameter) const;
  Range ofLength(const Method& method, std::size_t parameter) const;
  Domain of(InputSource source) const;
  Domain of(Gene gene, const Inputs& inputs) const;

 private:
  Range statedOf(const Method& method, std::size_t parameter, bool ofLength) const;

  const Program& program_;
};

/// Whether a value of this descriptor can be given: a number, or an array of them.
bool canBeGiven(Symbol descriptor);

}  // namespace jopt
