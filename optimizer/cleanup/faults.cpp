#include "optimizer/cleanup/faults.h"

namespace jopt {

bool isInBounds(const ValueInfo& array, Range index) {
  return !array.maybeNull && !array.length.isEmpty() && !index.isEmpty() &&
         index.isWithin(0, array.length.low - 1);
}

bool checkPasses(const ssa::Node& operation, const FunctionValues& values, ssa::BlockId block) {
  const auto operand = [&](std::size_t position) { return values.at(operation.operands[position], block); };
  switch (operation.opcode) {
    case Opcode::getfield:
    case Opcode::putfield:
    case Opcode::arraylength: return !operand(0).maybeNull;
    case Opcode::idiv:
    case Opcode::irem:
    case Opcode::ldiv:
    case Opcode::lrem: return operand(1).range.low > 0 || operand(1).range.high < 0;
    case Opcode::aastore: return false;  // It also checks the element's type.
    default:
      return (isArrayLoad(operation.opcode) || isArrayStore(operation.opcode)) &&
             isInBounds(operand(0), operand(1).range);
  }
}

}  // namespace jopt
