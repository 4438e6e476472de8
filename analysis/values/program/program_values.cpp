#include "analysis/values/program/program_values.h"

#include "analysis/values/program/solver.h"
#include "classfile/model/descriptor.h"

namespace jopt {

ProgramValues::ProgramValues(const CallGraph& calls, const Effects& effects)
    : summary_(std::make_unique<ProgramSummary>(calls, effects)) {
  ProgramSolver(*summary_).run();
}
ProgramValues::ProgramValues(ProgramValues&&) noexcept = default;
ProgramValues& ProgramValues::operator=(ProgramValues&&) noexcept = default;
ProgramValues::~ProgramValues() = default;

void ProgramValues::dropCode() {
  summary_->dropCode();
}

ValueInfo ProgramValues::ofField(const Field& field, const Method& reader) const {
  const ValueInfo value = summary_->ofField(field, reader);
  return value.isNone() ? ValueInfo::unknown(field.descriptor) : value;
}

ValueInfo ProgramValues::ofParameter(const Method& method, unsigned position) const {
  const auto* entry = summary_->find(method);
  const bool isKnown =
      entry != nullptr && position < entry->parameters.size() && !entry->parameters[position].isNone();
  return isKnown ? entry->parameters[position] : unknownArguments(method).at(position);
}

ValueInfo ProgramValues::ofResult(const Method& method) const {
  const ValueInfo value = summary_->ofResult(method);
  return value.isNone() ? ValueInfo::unknown(signatureOf(method.descriptor).result) : value;
}

}  // namespace jopt
