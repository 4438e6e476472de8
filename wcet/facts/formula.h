#pragma once

#include <functional>
#include <optional>

#include "analysis/values/domain/value_info.h"
#include "classfile/model/flow_facts.h"

namespace jopt {

/// The values that a formula can take, in unbounded arithmetic, if `valueOf` gives those of its arguments and
/// fields. An end of a Range that is the least or the greatest long stands for no limit. Throws BadInput if
/// the formula is malformed.
Range evaluate(const FactFormula& formula, const std::function<Range(const FormulaStep&)>& valueOf);

/// Empty if the formula names an argument or a field, overflows, or divides by zero.
std::optional<std::int64_t> constantOf(const FactFormula& formula);

}  // namespace jopt
