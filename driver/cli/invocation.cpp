#include "driver/cli/invocation.h"

namespace jopt {

void Invocation::print(std::string_view text) {
  flushWarnings();
  if (outputs_.takeStandardOutput()) {
    console_.printToError(text);
  } else {
    console_.print(text);
  }
}

void Invocation::flushWarnings() {
  for (const std::string& warning : diagnostics_.takeWarnings()) console_.message("warning", warning);
}

bool Invocation::wantsJson() const {
  return arguments_.has("json") || console_.report().has_value();
}

void Invocation::writeJson(const std::string& document) {
  if (console_.report()) console_.report() = document;
  if (arguments_.has("json")) writeTo("json", document);
}

}  // namespace jopt
