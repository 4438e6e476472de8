#pragma once

#include <functional>

#include "analysis/values/domain/arithmetic.h"
#include "ir/ssa/function.h"

namespace jopt {

/// A constant plus multiples of values. It equals what was added to it, up to the wrapping of its type.
class LinearForm {
 public:
  LinearForm(const ssa::Function& function, Type type) : function_(function), type_(type) {}

  /// Looks through sums, differences and constant factors, so that common terms cancel.
  void add(ssa::Value value, std::int64_t factor);
  void addConstant(WideInt constant) { constant_ = wrap(constant_ + constant); }

  bool isMultipleOf(WideInt divisor) const;
  /// The whole of the type if the sum may wrap.
  Range range(const std::function<Range(ssa::Value)>& rangeOfTerm) const;

 private:
  struct Term {
    ssa::Value value;
    std::int64_t factor;
  };

  std::int64_t wrap(WideInt number) const { return wrapped(number, number, type_).low; }
  bool expand(const ssa::Node& node, std::int64_t factor);

  const ssa::Function& function_;
  Type type_;
  std::int64_t constant_ = 0;
  boost::container::small_vector<Term, 4> terms_;
  unsigned expansions_ = 0;
};

}  // namespace jopt
