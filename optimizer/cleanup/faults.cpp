#include "optimizer/cleanup/faults.h"

#include "analysis/values/domain/open_checks.h"

namespace jopt {

bool checkPasses(const ssa::Node& operation, const FunctionValues& values, ssa::BlockId block) {
  const Checks made = checksOf(operation.opcode);
  if (made.other || (!made.null && !made.divisor)) return false;
  const Checks open = openChecksOf(
      operation.opcode, [&](int position) { return values.at(operation.operands[position], block); });
  return !open.null && !open.bounds && !open.divisor;
}

}  // namespace jopt
