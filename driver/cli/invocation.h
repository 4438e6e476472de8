#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "driver/cli/arguments.h"
#include "driver/cli/console.h"
#include "driver/cli/outputs.h"
#include "support/diagnostics.h"

namespace jopt {

/// One run of one command. All that it prints or writes goes through here, so several can run at once.
class Invocation {
 public:
  Invocation(Arguments arguments, Console& console) : arguments_(std::move(arguments)), console_(console) {}
  Invocation(const Invocation&) = delete;
  Invocation& operator=(const Invocation&) = delete;

  const Arguments& arguments() const { return arguments_; }
  Console& console() { return console_; }
  Diagnostics& diagnostics() { return diagnostics_; }
  Outputs& outputs() { return outputs_; }

  /// To standard output, or to standard error if an output takes that.
  void print(std::string_view text);
  void flushWarnings();

  /// Whether `--json` or a batch asks for the JSON report.
  bool wantsJson() const;
  void writeJson(const std::string& document);
  /// Gives the content of the output that an option names. It is written when the command ends.
  void writeTo(std::string_view option, std::string content) { outputs_.add(option, std::move(content)); }

 private:
  Arguments arguments_;
  Console& console_;
  Diagnostics diagnostics_;
  Outputs outputs_{arguments_, console_};
};

}  // namespace jopt
