#pragma once

#include "analysis/values/domain/value_info.h"
#include "ir/editing/editing.h"

namespace jopt::ssa {

/// Appends exact sequences of quick operations for slow ones. Each returns the result.
class IntegerSequences {
 public:
  IntegerSequences(Function& function, std::vector<Value>& body, Origin origin)
      : function_(function), append_(function, body, origin) {}

  /// What i2b and i2s do, for 8 and 16 bits.
  Value signExtend(Value x, int bits);
  /// By shifts and additions.
  Value multiply(Value x, std::int32_t factor);
  /// The divisor is neither 0 nor the least int. `range` is that of `x`.
  Value divide(Value x, Range range, std::int32_t divisor);
  Value remainder(Value x, Range range, std::int32_t divisor);

  /// From products of ints.
  Value multiplyLongs(Value a, Range rangeOfA, Value b, Range rangeOfB);
  /// The divisor is 2 to the power of `exponent`, from 1 to 62.
  Value divideLong(Value x, Range range, int exponent);
  Value remainderOfLong(Value x, Range range, int exponent);

  /// How many additions `multiply` would take.
  static unsigned additionsFor(std::int32_t factor);

 private:
  Value op(Opcode opcode, Value a, Value b) { return append_(opcode, function_[a].type, {a, b}); }
  Value with(Opcode opcode, Value a, std::int32_t b) { return op(opcode, a, function_.constant(b)); }
  Value shiftRoundingToZero(Value x, Range range, int exponent);
  Value divideByPositive(Value x, Range range, std::int32_t divisor);
  /// The upper half of the signed 64-bit product.
  Value multiplyHigh(Value a, Value b);

  Function& function_;
  Appender append_;
};

}  // namespace jopt::ssa
