#include "driver/cli/invocation.h"

#include <algorithm>
#include <array>

#include "driver/cli/interruption.h"
#include "support/error.h"
#include "support/files.h"

namespace jopt {
namespace {

std::string escapedForMake(const std::filesystem::path& path) {
  std::string text;
  for (const char c : path.string()) {
    if (c == ' ' || c == '#' || c == ':') text += '\\';
    if (c == '$') text += '$';
    text += c;
  }
  return text;
}

}  // namespace

bool Invocation::reportsToStandardOutput() const {
  constexpr std::array reports{"json", "html", "csv", "junit", "certificate", "lp", "depfile"};
  return std::ranges::any_of(reports,
                             [&](std::string_view option) { return arguments_.value(option) == "-"; });
}

void Invocation::print(std::string_view text) {
  flushWarnings();
  if (reportsToStandardOutput()) {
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

void Invocation::writeTo(std::string_view option, std::string_view content) {
  if (arguments_.value(option) == "-") {
    console_.print(content);
  } else {
    write(*arguments_.path(option), content);
  }
}

void Invocation::write(const std::filesystem::path& output, std::string_view content) {
  writeWith(output, [&] { writeFileAtomically(output, content); });
}

void Invocation::writeWith(const std::filesystem::path& output, const std::function<void()>& writer) {
  const auto uninterrupted = holdOffInterrupts();
  writer();
  outputs_.push_back(output);
}

std::string Invocation::dependencyRule() {
  if (lateInputs_)
    std::ranges::for_each(lateInputs_(), [&](const std::filesystem::path& input) { dependOn(input); });
  // Ninja wants the edge's first output as the target. That is `-o`, or else the first report.
  const std::optional<std::filesystem::path> output = arguments_.path("output");
  if (!output && outputs_.empty()) throw BadInput("--depfile needs an output to name, such as --json FILE");
  std::string rule = escapedForMake(output ? *output : outputs_.front()) + ":";
  for (const std::filesystem::path& input : inputs_) rule += " \\\n  " + escapedForMake(input);
  rule += '\n';
  // With a rule of its own, an input that has been deleted does not stop Make.
  for (const std::filesystem::path& input : inputs_) rule += escapedForMake(input) + ":\n";
  return rule;
}

}  // namespace jopt
